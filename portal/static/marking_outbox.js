// Sends what a marker does, in order, and keeps each change until the server has answered it.
// A change holds its own address and work, so it cannot land on another student. The list is kept
// in the tab's storage, so it outlasts a reload or a new sign-in, and only its own marker sends it.

const RETRY_MS = 2000;
const TIMEOUT_MS = 20000;
// A save that is sent twice does no harm, so it needs no receipt, nor its page drawn again.
const LEFT_OUT = ["form_key", "form_page"];

export const paper = document.getElementById("paper");
const storeName = `marking-outbox-${paper.dataset.marker}`;

export const outbox = {
  // Each has an `address`, `fields`, the `page`, `work` and `title` of its paper, and a `kind`.
  // It gains `isSent` at its first try, and a `refusal` if the server will not take it.
  changes: stored(),
  // "offline" or "signed-out", while changes cannot get through.
  trouble: null,
  // "saved" has a change and the server's answer as its detail. "change" follows any news.
  events: new EventTarget(),
};

let sending = null;
let timer = null;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(storeName)) ?? [];
  } catch {
    return [];
  }
}

function store() {
  try {
    sessionStorage.setItem(storeName, JSON.stringify(outbox.changes));
  } catch {
    // Without storage the changes are still sent, and leaving the page still asks first.
  }
  outbox.events.dispatchEvent(new Event("change"));
}

export const isOfThisPaper = (change) => change.work === paper.dataset.work;
export const waitingChanges = () => outbox.changes.filter((change) => !change.refusal);

export function forget(change) {
  outbox.changes = outbox.changes.filter((each) => each !== change);
  store();
}

// Queues what a form holds now, and returns the change.
export function queue(form, kind, { delay = 0, submitter = null, page = paper.dataset.page } = {}) {
  const { work, title } = paper.dataset;
  if (kind === "marking") {
    // It replaces earlier states, but for one whose fate is unknown: this needs that one's stamp.
    const isReplaced = (each) => each.kind === kind && isOfThisPaper(each) && (!each.isSent || each.refusal);
    outbox.changes = outbox.changes.filter((each) => !isReplaced(each));
  }
  const fields = Object.fromEntries(new FormData(form, submitter));
  const change = { kind, work, title, page, fields, address: form.getAttribute("action"), id: Math.random() };
  outbox.changes.push(change);
  store();
  clearTimeout(timer);
  timer = setTimeout(flush, delay);
  return change;
}

// Sends all that waits. Resolves to whether everything about this paper is saved.
export async function flush() {
  clearTimeout(timer);
  sending ??= sendAll().finally(() => (sending = null));
  await sending;
  return !waitingChanges().length && !outbox.changes.some(isOfThisPaper);
}

async function sendAll() {
  for (let change; (change = waitingChanges()[0]); ) {
    change.isSent = true;
    store();
    outbox.trouble = await send(change).catch(() => "offline");
    store();
    if (outbox.trouble) {
      timer = setTimeout(flush, RETRY_MS);
      return;
    }
  }
}

// Sends one change. Resolves to the trouble that kept it from being answered, if any.
async function send(change) {
  let response = await post(change);
  if (response.status === 403 && (await renewToken())) response = await post(change);
  if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) return "signed-out";
  if (response.status >= 500 || [408, 429].includes(response.status)) return "offline";
  const answer = await parsed(response);
  const later = outbox.changes.filter((each) => each !== change && each.kind === "marking" && each.work === change.work);
  if (response.ok) {
    if (change.kind === "marking") {
      for (const each of later) each.fields.form_stamp = answer.querySelector("[name=form_stamp]").value;
    }
    forget(change);
    outbox.events.dispatchEvent(new CustomEvent("saved", { detail: { change, answer } }));
  } else if (change.kind === "marking" && later.length) {
    forget(change);
  } else {
    change.refusal = answer.querySelector("main p")?.textContent ?? "The server would not take it.";
  }
  return null;
}

function post(change) {
  const body = new URLSearchParams({ ...change.fields, csrf_token: token() });
  for (const name of LEFT_OUT) body.delete(name);
  const headers = { "X-Requested-With": "outbox" };
  return fetch(change.address, { method: "POST", body, headers, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export const token = () => document.querySelector("[name=csrf_token]").value;

// Takes up the token of a session that began in another tab, if it is the same marker's.
async function renewToken() {
  const page = await parsed(await fetch(paper.dataset.page, { signal: AbortSignal.timeout(TIMEOUT_MS) }));
  if (page.getElementById("paper")?.dataset.marker !== paper.dataset.marker) return false;
  const renewed = page.querySelector("[name=csrf_token]").value;
  for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = renewed;
  return true;
}

export async function parsed(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
