// Makes each drop zone (templates/drop_zone.html) take files and folders, and list them.
// The files end up in the zone's own file input, under their paths, so its form is sent as ever.

import { FolderTooLargeError, folderOf, openerOf } from "./folders.js";
import { drawList, sizeInWords, someOf } from "./list.js";
import { PickedFiles } from "./picked.js";

const usualRules = {
  isClutter: (name) => name.startsWith(".") || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].includes(name),
  isPackageFolder: (name) => ["node_modules", "site-packages"].includes(name),
  isEnvironmentFile: (name) => name === "pyvenv.cfg",
  // Chooses among a folder's files, each { path, name }. The others are named as not sent.
  wanted: (files) => files,
  // Turns a File into the one that is sent.
  prepare: (file) => file,
  describeLeftOut: (paths) => `Not sent: ${someOf(paths)}.`,
};

class DropZone {
  constructor(element) {
    this.element = element;
    this.input = element.querySelector("input[type=file]");
    this.rules = { ...usualRules };
    this.picked = new PickedFiles(this.rules);
    this.work = Promise.resolve();
    this.refusal = "";
    element.classList.add("enhanced");
    this.input.addEventListener("change", () => this.#takeChosen());
    this.input.form?.addEventListener("reset", () => this.clear());
    element.querySelector(".picked-total button").addEventListener("click", () => this.#edit(() => this.picked.clear()));
    element.querySelector(".choose-folder")?.addEventListener("click", () => this.#chooseFolder());
    if (this.input.files.length) this.#takeChosen(); // chosen before this ran, or kept through Back
  }

  clear() {
    return this.#inTurn(() => this.picked.clear());
  }

  // Takes a drop. All is read before the first await, after which the browser empties the event.
  takeDrop(transfer) {
    const dropped = [...transfer.items]
      .filter((item) => item.kind === "file")
      .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const folders = dropped.filter(({ entry }) => entry?.isDirectory).map(({ entry }) => entry);
    const files = dropped
      .filter(({ entry }) => !entry?.isDirectory)
      .map(({ entry, file }) => ({ name: file.name, open: entry ? openerOf(entry) : () => file }));
    this.#take(files, folders);
  }

  // Brings the files up to date with the disk. Gives whether they can be sent.
  async check() {
    await this.#inTurn(() => this.picked.refresh(), { isChange: false });
    return !this.#fault();
  }

  #takeChosen() {
    this.#take([...this.input.files].map((file) => ({ name: file.name, open: () => file })), []);
  }

  #chooseFolder() {
    const chooser = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
    chooser.addEventListener("change", () => chooser.files.length && this.#take([], [folderOf(chooser.files)]));
    chooser.click();
  }

  #take(files, folders) {
    this.#inTurn(async () => {
      if (folders.length && !("folders" in this.element.dataset)) {
        this.refusal = `${folders[0].name} is a folder. Drop a file from inside it.`;
      } else if (files.length > 1 && !this.input.multiple) {
        this.refusal = "Drop just one file here.";
      } else {
        if (files.length && !this.input.multiple) this.picked.clear();
        for (const folder of folders) await this.picked.addFolder(folder);
        await this.picked.addFiles(files);
      }
    });
  }

  // Changes the list from one of its buttons, which then goes, so the focus moves to the input.
  #edit(change) {
    this.input.focus({ preventScroll: true });
    this.#inTurn(change);
  }

  // Runs changes one after another, since reading a folder takes a while, and shows the result.
  #inTurn(change, { isChange = true } = {}) {
    this.work = this.work.then(async () => {
      this.element.ariaBusy = "true";
      this.refusal = "";
      try {
        await change();
      } catch (error) {
        this.refusal = error instanceof FolderTooLargeError ? error.message : "That could not be read. Choose it again.";
      }
      this.#show();
      this.element.ariaBusy = null;
      const detail = { paths: [...this.picked.byPath.keys()], leftOut: [...this.picked.leftOut], fault: this.#fault() };
      if (isChange) this.element.dispatchEvent(new CustomEvent("drop-zone:change", { bubbles: true, detail }));
    });
    return this.work;
  }

  // Says why the files cannot be sent, if they cannot.
  #fault() {
    const { maxBytes, maxFiles, sendLess } = this.element.dataset;
    const stale = this.picked.stalePaths;
    if (stale.length) {
      const [has, it] = stale.length > 1 ? ["have", "them"] : ["has", "it"];
      return `${someOf(stale)} ${has} been changed or moved since you chose ${it}, so nothing was sent. Choose ${it} again.`;
    }
    if (maxBytes && this.picked.size > maxBytes) return `That is over ${sizeInWords(Number(maxBytes))}. ${sendLess}`;
    if (this.picked.byPath.size > maxFiles) return `That is over ${Number(maxFiles).toLocaleString("en")} files. ${sendLess}`;
    return "";
  }

  #show() {
    const transfer = new DataTransfer();
    for (const [path, picked] of this.picked.byPath) transfer.items.add(new File([picked.sent], path));
    this.input.files = transfer.files;
    drawList(this.element, this.picked, {
      remove: (path) => this.#edit(() => this.picked.byPath.delete(path)),
      keepBoth: (path) => this.#edit(() => this.picked.keepBoth(path)),
    });
    const leftOut = [...this.picked.leftOut];
    this.#say(".left-out", leftOut.length ? this.rules.describeLeftOut(leftOut) : "");
    this.#say(".drop-fault", this.refusal || this.#fault());
  }

  #say(selector, textContent) {
    Object.assign(this.element.querySelector(selector), { textContent, hidden: !textContent });
  }
}

const zones = new WeakMap();

// Gives the zone of an element with `data-drop-zone`. Its `rules` may be changed.
export function zoneOf(element) {
  if (!zones.has(element)) zones.set(element, new DropZone(element));
  return zones.get(element);
}

function zonesIn(holder) {
  return [...holder.querySelectorAll("[data-drop-zone]")].map(zoneOf);
}

// Finds the zone that a drop is meant for. A near miss counts, unless it could mean several.
function zoneNear(target) {
  for (const holder of [target.closest?.("[data-drop-zone]")?.parentElement, target.closest?.("form"), target.closest?.(".card"), document]) {
    const shown = holder ? zonesIn(holder).filter(({ element }) => element.checkVisibility?.() ?? true) : [];
    const meant = shown.find(({ element }) => element.contains(target)) ?? shown.find(({ element }) => "takesMisses" in element.dataset);
    if (meant || shown.length === 1) return meant ?? shown[0];
  }
  return null;
}

// No drop of files is left to the browser, which would open the file in place of the page.
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const meant = zoneNear(event.target);
  for (const zone of zonesIn(document)) zone.element.classList.toggle("over", zone === meant && event.type === "dragover");
  if (event.type === "drop") meant?.takeDrop(event.dataTransfer);
}

const checking = new WeakSet();
let checkedForm = null;

// Holds a form back until its files have been checked, and then sends it if they are sound.
async function onSubmit(event) {
  const form = event.target;
  const own = zonesIn(form).filter((zone) => zone.input.files.length || zone.element.ariaBusy);
  if (!own.length || form === checkedForm) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (checking.has(form)) return;
  checking.add(form);
  const areSound = await Promise.all(own.map((zone) => zone.check()));
  await new Promise((done) => setTimeout(done)); // a form cannot be sent from within its own event
  checking.delete(form);
  if (areSound.includes(false)) {
    own[areSound.indexOf(false)].element.querySelector(".drop-fault").focus();
    return;
  }
  checkedForm = form;
  form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
  checkedForm = null;
}

for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
document.addEventListener("submit", onSubmit, { capture: true });
document.addEventListener("htmx:load", () => zonesIn(document));
zonesIn(document);
