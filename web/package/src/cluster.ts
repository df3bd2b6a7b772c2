// Asks the user's `fetch` or `catalog` for one path.

/** The part of a `Response` that is read. */
export interface FetchResponse {
  status: number;
  text(): Promise<string>;
}

type Answer = FetchResponse | string | null | undefined;

/**
 * Gets a path such as `/openapi/v3` from the API server, or a file from a catalog.
 * It gives a `Response`, the body, or nothing for a 404. An
 * error that it throws may carry the HTTP status as `status`, `statusCode` or `code`.
 */
export type Fetch = (path: string, init: { signal: AbortSignal }) => Answer | Promise<Answer>;

/** With status 0 there was no answer, and the text says why. */
export interface Reply {
  path: string;
  status: number;
  text: string;
}

export async function request(fetch: Fetch, path: string, timeout = 30_000): Promise<Reply> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error(`no answer within ${timeout / 1000} s`)), timeout);
  const { signal } = controller;
  // `fetch` may not heed the signal.
  const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  try {
    return { path, ...(await Promise.race([aborted, read(fetch(path, { signal }))])) };
  } catch (error) {
    return { path, status: statusOf(error), text: describe(error) };
  } finally {
    clearTimeout(timer);
  }
}

async function read(pending: Answer | Promise<Answer>): Promise<Omit<Reply, 'path'>> {
  const answer = await pending;
  if (answer == null) return { status: 404, text: '' };
  if (typeof answer === 'string') return { status: 200, text: answer };
  if (typeof answer.text !== 'function') throw new TypeError('`fetch` must give a Response, a string or null');
  return { status: Number(answer.status ?? 200), text: String(await answer.text()) };
}

function statusOf(error: unknown): number {
  const { status, statusCode, code } = Object(error) as Record<string, unknown>;
  const isFailure = (value: unknown): value is number => typeof value === 'number' && value >= 400 && value < 600;
  return [status, statusCode, code].find(isFailure) ?? 0;
}

/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}
