// Saves the rubric's panel at each change, says how that stands, and leaves only once all is saved.

import { flush, forget, isOfThisPaper, outbox, paper, queue, token, waitingChanges } from "./marking_outbox.js";

const TYPING_PAUSE_MS = 900;
const TROUBLES = {
  offline: "Not saved yet: the server is not answering. It is kept, and sent when the server is back.",
  "signed-out": "Not saved yet: your session has ended. It is kept until you ",
};

const form = document.getElementById("marking");
const stateLine = document.getElementById("save-state");
const saveButton = document.getElementById("save-marking");
let hasSaved = false;
let isSigningIn = false;

export const isLeaving = () => paper.classList.contains("leaving");

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The server drew this page to refuse the panel, and put what was typed back into it.
const refusal = () => form.querySelector(".refusal");

function showState() {
  const refused = outbox.changes.filter((change) => change.refusal);
  const isWaiting = waitingChanges().length > 0;
  let words = [isWaiting ? "Saving…" : hasSaved ? "Saved" : "Saves as you go"];
  let isTrouble = true;
  if (isWaiting && outbox.trouble) {
    const signIn = element("a", { href: paper.dataset.page, onclick: () => (isSigningIn = true) }, "sign in again");
    words = outbox.trouble === "offline" ? [TROUBLES.offline] : [TROUBLES["signed-out"], signIn, "."];
  } else if (!isWaiting && (refused.some(isOfThisPaper) || refusal())) {
    words = ["Not saved"];
  } else {
    isTrouble = false;
  }
  // Written only when it differs, or a screen reader would say it at every try.
  const line = element("span", {}, ...words);
  if (line.textContent !== stateLine.textContent) stateLine.replaceChildren(line);
  stateLine.classList.toggle("is-trouble", isTrouble);
  saveButton.hidden = !refusal();
  document.getElementById("not-saved").replaceChildren(...refused.map(refusalNotice));
}

function refusalNotice(change) {
  const what = isOfThisPaper(change) ? "" : `Not saved for ${change.title}. `;
  const review = element("button", { type: "button", className: "link", onclick: () => sendAsPage(change) }, "Review it");
  const discard = element("button", { type: "button", className: "link", onclick: () => discardAndReload(change) }, "Discard my change");
  return element("div", { className: "notice bad", role: "alert" }, element("p", {}, what, change.refusal), review, discard);
}

// Sends a refused change as an ordinary form, whose answer shows it beside what others changed.
function sendAsPage(change) {
  const fields = Object.entries({ ...change.fields, csrf_token: token(), form_page: change.page });
  const inputs = fields.map(([name, value]) => element("input", { type: "hidden", name, value }));
  forget(change);
  document.body.appendChild(element("form", { method: "post", action: change.address }, ...inputs)).submit();
}

function discardAndReload(change) {
  forget(change);
  if (isOfThisPaper(change)) location.assign(paper.dataset.page);
}

function showSaved({ detail: { change, answer } }) {
  hasSaved = true;
  if (change.kind !== "marking" || !isOfThisPaper(change)) return;
  form.elements.form_stamp.value = answer.querySelector("[name=form_stamp]").value;
  for (const part of answer.querySelectorAll("[data-live]")) document.getElementById(part.id)?.replaceWith(part);
  refusal()?.remove();
}

// Puts back into the panel what an earlier page of this paper could not send.
function restore() {
  const change = outbox.changes.findLast((each) => each.kind === "marking" && isOfThisPaper(each));
  for (const control of change ? form.querySelectorAll("input, textarea") : []) {
    if (control.type === "checkbox") control.checked = control.name in change.fields;
    else if (control.type !== "hidden" || control.name === "form_stamp") control.value = change.fields[control.name];
  }
}

// A comment or an answer that has been typed but not sent, outside the form `sent`.
function unsentText(sent) {
  const areas = [...paper.querySelectorAll("textarea")].filter((area) => ![form, sent].includes(area.form));
  return areas.find((area) => area.value.trim() && (area.value !== area.defaultValue || area.form.querySelector(".refusal")));
}

// Calls `go` once everything is saved. Meanwhile the page takes no input, which would be meant for the next.
async function leave(go, sent = null) {
  if (isLeaving()) return;
  const unsent = unsentText(sent);
  if (unsent) {
    unsent.closest("details")?.setAttribute("open", "");
    unsent.setCustomValidity("Send this or empty it before you go on.");
    unsent.reportValidity();
    for (const type of ["input", "keydown", "blur"]) unsent.addEventListener(type, () => unsent.setCustomValidity(""), { once: true });
    return;
  }
  paper.classList.add("leaving");
  if (await flush()) go();
  else paper.classList.remove("leaving");
}

function submitPlainly(sent, submitter) {
  if (submitter?.name) sent.append(element("input", { type: "hidden", name: submitter.name, value: submitter.value }));
  sent.submit();
}

function onSubmit(event) {
  const { target: sent, submitter } = event;
  if ("comment" in sent.dataset) return;
  event.preventDefault();
  event.stopPropagation();
  if (sent !== form) {
    leave(() => submitPlainly(sent, submitter), sent);
    return;
  }
  const isDone = submitter?.name === "done";
  if (isDone && !unsentText()) form.elements.complete.checked = true;
  queue(form, "marking");
  if (isDone) leave(() => document.getElementById("next-unmarked").submit());
}

function onClick(event) {
  const link = event.target.closest("a[data-leaves]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  leave(() => location.assign(link.href));
}

function onBeforeUnload(event) {
  const isAtRisk = waitingChanges().length > 0 && !isSigningIn;
  if (isAtRisk || (!isLeaving() && unsentText())) event.preventDefault();
}

form.addEventListener("input", ({ target }) => queue(form, "marking", { delay: target.type === "checkbox" ? 0 : TYPING_PAUSE_MS }));
form.addEventListener("change", flush);
paper.addEventListener("submit", onSubmit);
paper.addEventListener("click", onClick);
outbox.events.addEventListener("saved", showSaved);
outbox.events.addEventListener("change", showState);
outbox.events.addEventListener("saved", showState);
addEventListener("beforeunload", onBeforeUnload);
addEventListener("online", flush);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
for (const each of paper.querySelectorAll(".needs-script")) each.hidden = false;
restore();
showState();
flush();
