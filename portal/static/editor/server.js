// Sends a request that saves typing, and tells the ways in which that can fail apart.

const TIMEOUT_MS = 20_000;
const MOVED = "the problem was renamed or deleted. Open its editor from the course’s page.";
const page = document.getElementById("editor").dataset;

export const pageAddress = document.querySelector("[name=form_page]").value || location.pathname;

// `kind` is "away", "ended" for the session, or "refused" where trying again would not help.
export class NotSent extends Error {
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }
}

// Gives the server's answer, or throws `NotSent`. With `keepalive` it outlives the page.
export async function send(request, { keepalive = false } = {}) {
  try {
    let response = await post(request, keepalive);
    if (response.status === 403) {
      await renewToken();
      response = await post(request, keepalive);
    }
    if (response.status === 204) throw new NotSent("ended");
    if (response.ok) return await response.json();
    if (response.status >= 500 || [408, 429].includes(response.status)) throw new NotSent("away");
    if (response.status === 404) throw new NotSent("refused", MOVED);
    const reason = parsed(await response.text()).querySelector("[role=alert], main p");
    throw new NotSent("refused", reason?.textContent.trim());
  } catch (error) {
    throw error instanceof NotSent ? error : new NotSent("away");
  }
}

export function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

function post({ texts, ...fields }, keepalive) {
  const body = new FormData();
  const own = { csrf_token: document.querySelector("[name=csrf_token]").value, form_page: pageAddress, owner: page.owner, section: page.section, path: page.path };
  for (const [name, value] of Object.entries({ ...fields, ...own })) body.append(name, value);
  for (const [name, text] of Object.entries(texts)) body.append(`text:${name}`, text);
  // The header marks it as sent in the background: it gets no receipt, and no page for signing in.
  const headers = { "HX-Request": "true" };
  return fetch(page.typing, { method: "POST", body, headers, keepalive, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

// Takes the forms' token from a new session, provided that it is the same person's.
async function renewToken() {
  const response = await fetch(pageAddress, { headers: { "X-Requested-With": "fetch" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const fresh = parsed(await response.text());
  if (fresh.getElementById("editor")?.dataset.owner !== page.owner) throw new NotSent("ended");
  const token = fresh.querySelector("[name=csrf_token]").value;
  for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = token;
}
