// The pages' own types. Those of the API are in api.d.ts.

/** Some moves, and the position that they start from. */
interface Line {
  initial_fen: string;
  moves: (Api.Step & Partial<Api.Noted>)[];
}

/** What went wrong, whether the API or the browser says so. */
type Trouble = Pick<Api.Trouble, "message"> & Partial<Api.Trouble>;

/** What a view is given. `signal` aborts when the user leaves it. */
interface Visit {
  me: Api.Me;
  query: URLSearchParams;
  signal: AbortSignal;
}

/** What "Why?" asks. */
interface Question {
  fen: string;
  moves?: string;
  ask: string[];
  rating?: number | null;
  yours: boolean;
  deep?: boolean;
}
