// Saves the editor's forms as they are typed, and before the page is left.

import { showParts, showWaiting } from "./live_parts.js";
import { Outbox } from "./outbox.js";
import { pageAddress, parsed, send } from "./server.js";
import { formsWithFiles, showState, showUndelivered } from "./state.js";
import { TypedForm } from "./typed_form.js";

const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = 4000;
const MAX_KEEPALIVE = 15_000; // characters: a page that is closing may send only 64 KB

const page = document.getElementById("editor").dataset;
const outbox = new Outbox(page.owner);
const forms = [...document.querySelectorAll("form[data-form]")].map((element) => new TypedForm(element));

let failure = null;
let isKept = true;
let timer = null;
let waitingSince = null;
let turn = Promise.resolve();
let isLeaving = false; // a link or a button has had its try at saving, and may go ahead
let sentForm = null;

const waitingForms = () => forms.filter((form) => form.isWaiting);
const formOf = (element) => forms.find((form) => form.element.contains(element));
const showSaving = () => showState(forms, failure, isKept);

function afterEdit(form) {
  isKept = outbox.keep(form.request());
  isLeaving = false;
  waitingSince ??= Date.now();
  saveIn(Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - Date.now()));
  showSaving();
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(save, milliseconds);
}

// Sends all that waits, one request at a time. It ends when that is done, or has failed.
function save() {
  clearTimeout(timer);
  waitingSince = null;
  turn = turn.then(sendWaiting, sendWaiting);
  return turn;
}

async function sendWaiting() {
  let failed = null;
  for (const form of waitingForms()) {
    const request = form.request();
    const answer = await send(request).catch((error) => void (failed = error));
    if (!answer) continue;
    const parts = parsed(answer.html);
    form.takeAnswer(request, answer, parts);
    outbox.forget(request);
    showParts(parts, form.element);
  }
  failure = failed;
  if (failure && failure.kind !== "refused") saveIn(RETRY_MS);
  showSaving();
}

async function saveAndThen(goOn) {
  await save();
  showWaiting();
  isLeaving = true;
  goOn();
}

// Sends what earlier pages could not, and draws the page again if that has changed the draft.
async function deliverOutbox(requests) {
  let version = page.version;
  document.querySelector("main").inert = true;
  for (const request of requests) {
    try {
      ({ version } = await send(request));
      outbox.forget(request);
    } catch {
      showUndelivered(request, () => outbox.forget(request));
    }
  }
  // A page that refuses a form holds text of its own, which drawing it again would lose.
  if (version !== page.version && !document.querySelector(".refusal")) return location.replace(pageAddress);
  document.querySelector("main").inert = false;
  showSaving();
}

function onInput({ target }) {
  const form = formOf(target);
  if (!form?.fields.includes(target.name)) return;
  form.noteEdit(target.name);
  afterEdit(form);
}

function onClick(event) {
  const { keep, discard } = event.target.dataset;
  const link = event.target.closest("a[href]");
  if (keep) {
    const form = formOf(event.target);
    form.settle(JSON.parse(event.target.closest("[data-conflict]").dataset.conflict), keep === "mine");
    afterEdit(form);
    save();
  } else if (discard) {
    const form = formOf(event.target);
    if (confirm("Discard this text for good?")) saveAndThen(() => discardTextOf(form));
  } else if (link && waitingForms().length) {
    const opensElsewhere = link.target || event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere) return void save();
    event.preventDefault();
    saveAndThen(() => location.assign(link.href));
  }
}

function discardTextOf(form) {
  const discarding = document.getElementById("discard");
  discarding.append(form.element.querySelector("[name=resumes]").cloneNode());
  discarding.requestSubmit();
}

// Lets typing be saved first, so that a button acts on the draft as the page shows it.
function onSubmit(event) {
  const { target: form, submitter } = event;
  // A bar, and a refusal that keeps the file, are for uploads alone.
  if ("uploads" in form.dataset) form.toggleAttribute("data-progress", formsWithFiles().includes(form));
  if (isLeaving || !waitingForms().length) {
    sentForm = form;
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  saveAndThen(() => {
    if (form.isConnected) form.requestSubmit(submitter);
    else pressRedrawn(form, submitter);
  });
}

// Saving draws Undo and Redo anew. A press may move on to this page's own typing, but to no other
// step: for that it keeps the stamp of the step that it was meant for, and is refused.
function pressRedrawn(oldForm, oldButton) {
  const button = document.getElementById(oldButton.id);
  if (!button) return;
  const isOwnTyping = forms.some((form) => button.dataset.typing.startsWith(form.writer));
  if (!isOwnTyping) button.form.elements.step.value = oldForm.elements.step.value;
  button.click();
}

function onKeyDown(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "s") return;
  event.preventDefault();
  save();
}

// Asks before leaving only where something would be lost, or would stay in this browser.
function onBeforeUnload(event) {
  const size = JSON.stringify(waitingForms().map((form) => form.request())).length;
  const cannotSend = failure || (size > MAX_KEEPALIVE && !isKept);
  const losesFile = formsWithFiles().some((form) => form !== sentForm);
  if ((waitingForms().length && cannotSend) || losesFile) event.preventDefault();
}

function onPageHide() {
  for (const form of waitingForms()) send(form.request(), { keepalive: true }).catch(() => {});
}

document.addEventListener("input", onInput);
document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit, { capture: true });
document.addEventListener("keydown", onKeyDown);
document.addEventListener("editor:shown", showSaving);
document.addEventListener("drop-zone:change", () => {
  sentForm = null;
  showSaving();
});
for (const type of ["online", "focus", "blur"]) addEventListener(type, () => waitingForms().length && save());
addEventListener("beforeunload", onBeforeUnload);
addEventListener("pagehide", onPageHide);

const undelivered = outbox.waiting();
for (const form of forms) {
  for (const name of form.typedEarly()) form.noteEdit(name);
  if (form.isWaiting) afterEdit(form);
}
if (undelivered.length) deliverOutbox(undelivered);
else showSaving();
