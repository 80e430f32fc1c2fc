// Talks to the server.

export class ApiError extends Error {
  /** @param {Trouble & {code: string, field?: string}} error */
  constructor({ code, message, hint, field }) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.field = field;
  }
}

/** @param {string} path */
export const address = (path) => `api/v1/${path}`;

/**
 * Gives JSON decoded, and anything else as text.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function ask(path, request) {
  let reply, body;
  try {
    reply = await fetch(address(path), request);
    const isJson = reply.headers.get("content-type") === "application/json";
    body = await (isJson ? reply.json() : reply.text());
  } catch (error) {
    if (request.signal?.aborted) throw error;
  }
  if (reply?.ok && body !== undefined) return body;
  const offline = {
    code: "offline",
    message: "the server does not answer",
    hint: "check that pirc is still running",
  };
  throw new ApiError(body?.error ?? offline);
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export const get = (path, signal) => ask(path, { signal });

/**
 * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export const send = (method, path, body = {}) =>
  ask(path, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

/**
 * @param {File} file Of games.
 * @param {string} player Their name in it, or nothing.
 * @returns {Promise<{games: number}>}
 */
export const upload = (file, player) =>
  ask(`project/games?${new URLSearchParams({ extension: file.name.split(".").pop() ?? "" })}`, {
    method: "POST",
    headers: { "pirc-player": encodeURIComponent(player) },
    body: file,
  });

/**
 * Calls `look` again and again, while the page is shown and until `signal` aborts.
 * @param {() => Promise<unknown>} look
 * @param {AbortSignal} signal
 */
export async function follow(look, signal, milliseconds = 1000) {
  for (;;) {
    await pause(milliseconds, signal);
    if (!document.hidden) await look();
  }
}

/**
 * Resolves after a while, or never if `signal` aborts first.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));
