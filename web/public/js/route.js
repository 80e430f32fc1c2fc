// The address bar. Every view is a query, so the pages work under any path.

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** @param {Query} query Without the empty values. */
export function href(query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} address A new step in the browser's history. */
export function go(address) {
  remember({ scroll: scrollY });
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} address The same step under another address. The view stays. */
export function rename(address) {
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // Safari allows only so many in a while, and a held arrow key makes more.
  }
}

/** @param {Query} changes The same, with only these parts changed. */
export function amend(changes) {
  rename(href({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes }));
}

/** @param {object} state What the view wants to know again when the user comes back. */
export function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

/** @param {() => void} show */
export function onVisit(show) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='?']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "?");
  });
}
