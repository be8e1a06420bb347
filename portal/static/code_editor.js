// Gives each `textarea[data-code-editor]` line numbers and indentation. It stays a plain text area,
// so forms, undo and `input` events work as they always do.

const codeEditor = (() => {
  const HINT = "Tab indents. Press Esc, then Tab, to move on.";
  const DATA_HINT = "Tab types a tab. Press Esc, then Tab, to move on.";

  // Replaces a range as typing would. Only `execCommand` keeps the browser's undo history.
  function type(area, start, end, text) {
    area.setSelectionRange(start, end);
    if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
    area.setRangeText(text, start, end, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // One level of indentation, as the text's first indented line has it.
  function indentOf(text) {
    return text.match(/^(\t| {2,8})(?=[^\s*])/m)?.[1] ?? "    ";
  }

  function startOfLine(text, place) {
    return place ? text.lastIndexOf("\n", place - 1) + 1 : 0;
  }

  // Moves the selected lines in or out by one level.
  function shiftLines(area, isOutwards) {
    const { value, selectionStart, selectionEnd } = area;
    const indent = indentOf(value);
    const start = startOfLine(value, selectionStart);
    const lastBreak = value.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const end = lastBreak < 0 ? value.length : lastBreak;
    const lines = value.slice(start, end);
    const level = new RegExp(`^(\t| {1,${indent.length}})`, "gm");
    const shifted = isOutwards ? lines.replace(level, "") : lines.replace(/^(?=.)/gm, indent);
    if (shifted === lines) return;
    type(area, start, end, shifted);
    if (selectionStart < selectionEnd) {
      area.setSelectionRange(start, start + shifted.length);
    } else {
      const caret = Math.max(start, selectionStart + shifted.length - lines.length);
      area.setSelectionRange(caret, caret);
    }
  }

  function onTab(area, event) {
    const { value, selectionStart, selectionEnd } = area;
    const isData = area.dataset.codeEditor === "data";
    if (isData && event.shiftKey) return;
    event.preventDefault();
    const spansLines = value.slice(selectionStart, selectionEnd).includes("\n");
    if (!isData && (event.shiftKey || spansLines)) shiftLines(area, event.shiftKey);
    else type(area, selectionStart, selectionEnd, isData ? "\t" : indentOf(value));
  }

  // Starts the next line as deep as this one, and one level deeper after what opens a block.
  function onEnter(area, event) {
    const { value, selectionStart, selectionEnd } = area;
    const line = value.slice(startOfLine(value, selectionStart), selectionStart);
    const opensBlock = /[:{([]\s*$/.test(line) && !/^\s*(#|\/\/|\*)/.test(line);
    const indent = line.match(/^[ \t]*/)[0] + (opensBlock ? indentOf(value) : "");
    if (!indent) return;
    event.preventDefault();
    type(area, selectionStart, selectionEnd, `\n${indent}`);
  }

  // Whoever only tabs through the page passes by. Tab is taken once they click or type in the box.
  function listenToKeys(area) {
    const takeTab = (isTaken) => area.parentElement.classList.toggle("takes-tab", isTaken);
    area.addEventListener("click", () => takeTab(true));
    area.addEventListener("blur", () => takeTab(false));
    area.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || area.readOnly) return;
      if (event.key === "Tab") {
        if (area.parentElement.classList.contains("takes-tab")) onTab(area, event);
      } else if (event.key !== "Shift") {
        takeTab(event.key !== "Escape");
        if (event.key === "Enter" && area.dataset.codeEditor === "code") onEnter(area, event);
      }
    });
  }

  // Draws the line numbers again. Call it after setting `value`, which fires no event.
  function refresh(area) {
    const numbers = area.parentElement.querySelector(".numbers");
    if (!numbers) return;
    const count = area.value.split("\n").length;
    if (numbers.dataset.count !== String(count)) {
      numbers.dataset.count = count;
      numbers.dataset.numbers = Array.from({ length: count }, (_, index) => index + 1).join("\n");
    }
    numbers.scrollTop = area.scrollTop;
  }

  // Puts the caret before a line's first word, and brings the line to the middle of the box.
  function goToLine(area, number) {
    const lines = area.value.split("\n");
    const index = Math.min(Math.max(number, 1), lines.length) - 1;
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    const caret = start + lines[index].match(/^\s*/)[0].length;
    area.setSelectionRange(caret, caret);
    area.focus({ preventScroll: true });
    area.scrollTop = index * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
    area.scrollIntoView({ block: "nearest" });
  }

  function enhance(area) {
    if (area.parentElement.querySelector(".numbers")) return;
    const numbers = Object.assign(document.createElement("div"), { className: "numbers", ariaHidden: "true" });
    const hint = Object.assign(document.createElement("small"), { className: "keys", ariaHidden: "true" });
    hint.textContent = area.ariaDescription = area.dataset.codeEditor === "data" ? DATA_HINT : HINT;
    area.before(numbers);
    area.after(hint);
    for (const name of ["input", "scroll"]) area.addEventListener(name, () => refresh(area));
    listenToKeys(area);
    refresh(area);
  }

  function enhanceAll() {
    document.querySelectorAll("textarea[data-code-editor]").forEach(enhance);
  }

  enhanceAll();
  document.addEventListener("htmx:load", enhanceAll);
  return { enhanceAll, goToLine, refresh };
})();
