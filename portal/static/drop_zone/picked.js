// The files that have been chosen in a drop zone, and whether they still are what is on disk.
//
// A browser refuses to read a file that was saved again after it was chosen, and a form that holds
// one ends on its error page. So a small file is sent from a copy, and all are checked first.

import { filesIn } from "./folders.js";

const MAX_COPIED = 4 * 2 ** 20;

// Reads a small file whole. Of a large one a byte is enough to learn that it can still be read.
async function contentOf(file) {
  const part = file.size > MAX_COPIED ? file.slice(0, 1) : file;
  return new Uint8Array(await part.arrayBuffer());
}

class PickedFile {
  // `open` gives a File, and `prepare` turns that into what is sent.
  constructor(open, prepare) {
    Object.assign(this, { open, prepare, isStale: false, isReplacement: false, displaced: null });
  }

  async read() {
    const file = await this.open();
    const content = await contentOf(file);
    const copy = file.size > MAX_COPIED ? file : new File([content], file.name);
    Object.assign(this, { file, content, sent: await this.prepare(copy) });
    return this;
  }

  hasContent(content) {
    return content.length === this.content.length && content.every((byte, at) => byte === this.content[at]);
  }

  isSameAs(other) {
    const isWhole = this.file.size <= MAX_COPIED;
    const hasSameDate = this.file.lastModified === other.file.lastModified;
    return this.file.size === other.file.size && this.hasContent(other.content) && (isWhole || hasSameDate);
  }

  async isIntact() {
    return contentOf(this.file).then((content) => this.hasContent(content), () => false);
  }

  // Reads it again from disk, which a browser allows only for a file that was dropped.
  async refresh() {
    this.isStale = await this.read().then(() => false, () => true);
  }
}

// Files add up, so that a mapper and a reducer can be dropped one after the other.
export class PickedFiles {
  constructor(rules) {
    this.rules = rules;
    this.clear();
  }

  clear() {
    this.byPath = new Map();
    this.leftOut = new Set();
  }

  // Adds files that came together, each as { name, open }. One that was chosen before is replaced.
  async addFiles(files) {
    const added = new Set();
    for (const { name, open } of files) {
      const picked = await this.#read(name, open);
      if (!picked) continue;
      const path = this.#pathOfNamesake(name) ?? name;
      const earlier = this.byPath.get(path);
      if (added.has(earlier)) {
        this.byPath.set(this.#freePath(name), picked);
      } else {
        picked.isReplacement = Boolean(earlier) && !earlier.isSameAs(picked);
        // An earlier one that is still on disk may be another file: stage1/ and stage2/mapper.py.
        if (picked.isReplacement && (await earlier.isIntact())) picked.displaced = earlier;
        this.byPath.set(path, picked);
      }
      added.add(picked);
    }
  }

  // Adds a folder's files, in place of all that an earlier drop of it brought.
  async addFolder(folder) {
    const found = await filesIn(folder, this.rules);
    const wanted = new Set(this.rules.wanted(found.filter((each) => each.open)));
    for (const paths of [this.byPath, this.leftOut]) {
      for (const path of [...paths.keys()]) if (path.startsWith(`${folder.name}/`)) paths.delete(path);
    }
    for (const each of found) {
      const picked = wanted.has(each) ? await this.#read(each.path, each.open) : null;
      if (picked) this.byPath.set(each.path, picked);
      else this.leftOut.add(each.path);
    }
  }

  // Brings back the file that the one at this path replaced, beside it.
  keepBoth(path) {
    const picked = this.byPath.get(path);
    this.byPath.set(path, picked.displaced);
    this.byPath.set(this.#freePath(picked.file.name), picked);
    Object.assign(picked, { isReplacement: false, displaced: null });
  }

  async refresh() {
    for (const picked of this.byPath.values()) await picked.refresh();
  }

  get stalePaths() {
    return [...this.byPath].filter(([, picked]) => picked.isStale).map(([path]) => path);
  }

  get size() {
    return [...this.byPath.values()].reduce((sum, picked) => sum + picked.sent.size, 0);
  }

  async #read(path, open) {
    try {
      const picked = await new PickedFile(open, this.rules.prepare).read();
      this.leftOut.delete(path);
      return picked;
    } catch {
      this.leftOut.add(path);
      return null;
    }
  }

  // A file that is chosen by itself replaces the only one of its name, even in a folder.
  #pathOfNamesake(name) {
    const namesakes = [...this.byPath.keys()].filter((path) => path.split("/").at(-1) === name);
    const stale = namesakes.filter((path) => this.byPath.get(path).isStale);
    return [stale, namesakes].find((paths) => paths.length === 1)?.[0];
  }

  #freePath(name) {
    let path = name;
    for (let copy = 2; this.byPath.has(path); copy++) path = `upload ${copy}/${name}`;
    return path;
  }
}
