// The keys of the marker's page. A control names its own key in `aria-keyshortcuts`.

import { choose, move, startComment } from "./marking_comments.js";
import { paper } from "./marking_outbox.js";
import { isLeaving } from "./marking_panel.js";

const DIGITS = "1234567890";
const TYPED_INTO = "textarea, select, input:not([type=checkbox])";

const sections = [...paper.querySelectorAll(".code-file, .report-reader")];
const groups = tickGroups();
let numberedGroup = -1;
let shownSection = -1;

// The tick boxes that the digits stand for at one time: all if ten will do, or else a part's.
function tickGroups() {
  const parts = [...paper.querySelectorAll(".rubric-part")].map((part) => [...part.querySelectorAll("input")]);
  if (parts.flat().length <= DIGITS.length) return [parts.flat()];
  const found = [];
  for (const boxes of parts) {
    while (boxes.length) found.push(boxes.splice(0, DIGITS.length));
  }
  return found;
}

function numberNextGroup() {
  numberedGroup = (numberedGroup + 1) % groups.length;
  for (const box of groups.flat()) {
    const digit = DIGITS[groups[numberedGroup].indexOf(box)] ?? null;
    box.ariaKeyShortcuts = digit;
    Object.assign(box.previousElementSibling, { textContent: digit, hidden: false });
  }
}

function showNextSection() {
  shownSection = (shownSection + 1) % sections.length;
  choose(sections[shownSection].querySelector(".code-line"));
  sections[shownSection].scrollIntoView();
}

function showNextGroup() {
  numberNextGroup();
  groups[numberedGroup][0]?.scrollIntoView({ block: "nearest" });
}

const MOVES = { j: () => move(1, false), k: () => move(-1, false), J: () => move(1, true), K: () => move(-1, true) };
const ACTIONS = {
  c: startComment,
  f: showNextSection,
  g: () => paper.querySelector("#report-comment textarea")?.focus(),
  p: showNextGroup,
};

function press(control) {
  if (control.matches(TYPED_INTO)) {
    control.focus();
    return;
  }
  control.click();
  if (control.matches("input, summary")) control.scrollIntoView({ block: "nearest" });
  if (control.matches("summary") && control.parentElement.open) control.parentElement.querySelector("input:not([type=hidden])")?.focus();
}

function actionOf({ key, target, repeat }) {
  if (MOVES[key]) return MOVES[key];
  // A key that is held down must not tick on and off, or finish one paper after another.
  if (repeat) return null;
  // Where there is something to scroll sideways, the arrows do that.
  if (key.startsWith("Arrow") && target.matches("pre, .pdf-pages")) return null;
  const control = [...paper.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
  return ACTIONS[key] ?? (control && (() => press(control)));
}

function onKeyDown(event) {
  const { key, target } = event;
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  event.stopPropagation(); // or the portal's own shortcuts would press a control a second time
  if (isLeaving()) {
    if (!isCommand && (key.length === 1 || key === "Enter")) event.preventDefault();
  } else if (key === "Escape") {
    target.blur();
  } else if (key === "Enter" && isCommand && target.matches("textarea")) {
    event.preventDefault();
    target.form.requestSubmit();
    target.blur();
  } else if (!isCommand && !target.matches(TYPED_INTO)) {
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  }
}

numberNextGroup();
document.documentElement.addEventListener("keydown", onKeyDown);
