// Chooses lines of code, and writes, reuses, changes and deletes comments without leaving the page.

import { isOfThisPaper, outbox, paper, parsed, queue } from "./marking_outbox.js";
import { element } from "./marking_panel.js";

const SEARCH_PAUSE_MS = 120;
const LONGEST_SEARCH = 200;

const lines = [...paper.querySelectorAll(".code-line")];
const lineForm = document.getElementById("line-comment");
// The chosen lines lie between these two places in `lines`.
let anchor = -1;
let cursor = -1;
let searchTimer = null;

const fileOf = (line) => line.closest(".code-file").dataset.file;
const chosenLines = () => lines.slice(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1);

export function choose(line, extend = false) {
  if (!line || (extend && anchor >= 0 && fileOf(line) !== fileOf(lines[anchor]))) return;
  for (const each of chosenLines()) each.classList.remove("chosen");
  cursor = lines.indexOf(line);
  if (!extend || anchor < 0) anchor = cursor;
  for (const each of chosenLines()) each.classList.add("chosen");
  line.scrollIntoView({ block: "nearest" });
}

// Moves up or down a line. The first move goes to the first line in view.
export function move(step, extend) {
  const firstInView = () => lines.find((line) => line.getBoundingClientRect().top >= 0) ?? lines.at(-1);
  choose(cursor < 0 ? firstInView() : lines[cursor + step], extend);
}

// Opens the form for a comment under the chosen lines.
export function startComment() {
  if (!lines.length) return;
  if (cursor < 0) move(0, false);
  const chosen = chosenLines();
  const { file, line, lines: count, text } = lineForm.elements;
  file.value = fileOf(chosen[0]);
  line.value = chosen[0].dataset.line;
  count.value = chosen.length;
  putBelow(chosen.at(-1), lineForm);
  lineForm.hidden = false;
  text.focus();
}

function putBelow(line, made) {
  let last = line;
  while (last.nextElementSibling?.matches(".note, .marker-comment")) last = last.nextElementSibling;
  last.after(made);
}

function closeForm(form) {
  form.elements.text.value = form.closest("details") ? form.elements.text.defaultValue : "";
  form.querySelector(".refusal")?.remove();
  form.querySelector(".suggestions")?.replaceChildren();
  form.closest("details")?.removeAttribute("open");
  document.activeElement.blur();
  if (form === lineForm) form.hidden = true;
}

function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!("comment" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  const text = form.elements.text.value.trim();
  const isDeleting = submitter?.name === "delete";
  if (isDeleting ? !confirm("Delete this comment?") : !text) return;
  const page = form === lineForm ? lineAddress(form.elements.file.value, form.elements.line.value) : undefined;
  const change = queue(form, "comment", { submitter, page });
  const words = element("p", { className: "typed" }, isDeleting ? "" : text);
  const pending = element("article", { className: "marker-comment" }, element("small", {}, "Not saved yet"), words);
  pending.dataset.change = change.id;
  closeForm(form);
  const old = form.closest(".marker-comment");
  if (old) old.replaceWith(pending);
  else form.before(pending);
}

function lineAddress(file, line) {
  const { pathname, search } = lineOf(file, line).querySelector("a");
  return pathname + search;
}

const lineOf = (file, number) => document.getElementById(`${file}-${number}`);

function showSaved({ detail: { change, answer } }) {
  if (change.kind !== "comment" || !isOfThisPaper(change)) return;
  paper.querySelector(`[data-change="${change.id}"]`)?.remove();
  // A page that was drawn while the change was on its way has the comment as it was.
  document.getElementById(`comment-${change.address.split("/").at(-1)}`)?.remove();
  const comment = answer.querySelector(".marker-comment");
  if (comment) {
    document.getElementById(comment.id)?.remove();
    const { file, last } = comment.dataset;
    if (file) putBelow(lineOf(file, last), comment);
    else document.getElementById("report-comment").before(comment);
  }
  for (const line of paper.querySelectorAll(".commented")) line.classList.remove("commented");
  for (const { dataset } of paper.querySelectorAll(".code .marker-comment[data-file]")) {
    for (let at = Number(dataset.first); at <= dataset.last; at++) lineOf(dataset.file, at).classList.add("commented");
  }
}

// Lists the earlier comments that hold what is typed.
async function suggest(form) {
  const { text } = form.elements;
  const typed = text.value;
  const search = new URLSearchParams({ search: typed.slice(0, LONGEST_SEARCH) });
  const response = await fetch(`${form.dataset.suggestions}?${search}`, { redirect: "manual" }).catch(() => null);
  const found = response?.ok ? [...(await parsed(response)).body.children] : [];
  if (text.value !== typed || document.activeElement !== text) return;
  form.querySelector(".suggestions").replaceChildren(...found.filter((each) => each.value !== typed));
}

function onTyping({ target }) {
  if (target.name !== "text" || !target.form.dataset.suggestions) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => suggest(target.form), SEARCH_PAUSE_MS);
}

function onClick(event) {
  const { target } = event;
  const suggestion = target.closest(".suggestions button");
  if (target.matches("a.line-number")) {
    event.preventDefault();
    choose(target.parentElement, event.shiftKey);
    startComment();
  } else if (suggestion) {
    const { text } = suggestion.form.elements;
    text.value = suggestion.value;
    text.focus();
    suggestion.parentElement.replaceChildren();
  } else if (target.matches("[data-cancel]")) {
    closeForm(target.form);
  }
}

// The arrows go from the end of the text through the suggestions, and Escape closes an empty form.
function onKeyDown(event) {
  const { target, key } = event;
  const form = target.closest(".comment-form");
  if (!form) return;
  const { text } = form.elements;
  const stops = [text, ...form.querySelectorAll(".suggestions button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const isInText = target === text && text.value.includes("\n", text.selectionEnd);
  const next = step && !isInText && stops.includes(target) && stops[stops.indexOf(target) + step];
  if (next) {
    event.preventDefault();
    next.focus();
  } else if (key === "Escape" && !text.value.trim()) {
    closeForm(form);
  }
}

paper.addEventListener("submit", onSubmit);
paper.addEventListener("click", onClick);
paper.addEventListener("keydown", onKeyDown);
paper.addEventListener("input", onTyping);
paper.addEventListener("focusin", onTyping);
outbox.events.addEventListener("saved", showSaved);
