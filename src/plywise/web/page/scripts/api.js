// Requests to the server, which alone knows the rules.

/** A request that failed, with a sentence for the user. `status` is 0 if there was no answer. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const noAnswer = () => new Refusal("the server does not answer; is it still running?", 0);

export async function send(method, route, body, signal) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(`/api/${route}`, {
    method,
    signal,
    headers: { "Content-Type": isJson ? "application/json" : "application/octet-stream" },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => Promise.reject(noAnswer()));
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(detail, response.status);
}

export const ask = async (method, route, body) => (await send(method, route, body)).json();

export const query = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value));

export const boardAt = (place) => ask("GET", `position?${query(place)}`);
