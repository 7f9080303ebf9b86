// The box for a text that the user types, pastes, or opens from a file.
//
// A browser takes seconds to lay out a very long text, and cannot keep it in an address. So such a text
// is "held": it stays in memory, and the box only previews it. The hidden field "held" has its key.

import { copyOfTemplate, counted, fill, find } from "./dom";
import type { Fields, Refusal } from "./protocol";

/** A longer text is held. The output for the contest's 2,000 numbers has about 66,000 characters. */
const MAX_BOX_CHARACTERS = 100_000;
const MAX_FILE_MIB = 64;
const PREVIEW_CHARACTERS = 400;
/** How many held texts a box remembers, so that the browser's Back can return to them. */
const MAX_HELD_TEXTS = 4;

/** A text that is too long for the box, or the reason why a file gave no text. */
type Held = { bytes: Uint8Array; preview: string; note: string } | { fault: string };

/** Stands in for a held text that is not in memory, as after a reload or in a shared address. */
const FORGOTTEN: Held = {
  fault: "This address had a text that was too long to keep in it. Paste or open that text again.",
};

/** Unlike `file.text()`, a FileReader recognises UTF-16 by its byte-order mark. */
function readText(file: File): Promise<string | undefined> {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : undefined);
  });
}

export class TextIn {
  readonly name: string;
  /** The buttons above the box, its note, and the field "held". */
  private readonly tools = copyOfTemplate("text-tools");
  private readonly key = find(this.tools, "[name=held]", HTMLInputElement);
  private readonly note = copyOfTemplate("text-note");
  private readonly hint: string;
  private readonly heldTexts = new Map<string, Held>();

  /** `replace` sets fields of the view, in a way that the browser's Back undoes. */
  constructor(
    private readonly box: HTMLTextAreaElement,
    private readonly replace: (values: Fields) => void,
  ) {
    this.name = box.name;
    this.hint = box.placeholder;
    find(box.parentElement ?? box, ".bar", HTMLElement).append(this.tools);
    box.after(this.note);

    box.addEventListener("paste", (event) => this.paste(event));
    box.addEventListener("input", () => {
      if (this.key.value !== "") this.put(box.value, "The text");
    });
    box.addEventListener("keydown", ({ key }) => {
      if (this.key.value !== "" && ["Backspace", "Delete"].includes(key)) this.clear();
    });
    find(this.tools, ".clear", HTMLButtonElement).addEventListener("click", () => this.clear());
    const picker = find(this.tools, "[type=file]", HTMLInputElement);
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      // Clearing the picker lets the user open the same file again.
      if (file) void this.open(file).finally(() => (picker.value = ""));
    });
  }

  /** The held text or else the text in the box, as UTF-8. */
  content(): Uint8Array | Refusal {
    const held = this.held();
    if (!held) return new TextEncoder().encode(this.box.value);
    return "bytes" in held ? held.bytes : { field: this.name, message: held.fault };
  }

  /** Shows the preview and the note of the held text, if there is one. */
  draw(): void {
    const held = this.held();
    const text = held && "bytes" in held ? held : undefined;
    this.box.placeholder = text?.preview ?? this.hint;
    fill(this.note, text?.note ?? "");
  }

  private held(): Held | undefined {
    return this.key.value === "" ? undefined : (this.heldTexts.get(this.key.value) ?? FORGOTTEN);
  }

  private clear(): void {
    this.put("", "");
    this.box.focus();
  }

  /** A paste replaces the opening example or a held text. Otherwise it replaces the selection. */
  private paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted === "") return;
    const { value, defaultValue, selectionStart, selectionEnd } = this.box;
    const replacesAll = value === defaultValue || this.key.value !== "";
    const text = replacesAll
      ? pasted
      : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    // An ordinary paste is left to the browser, so that its Undo works.
    if (!replacesAll && text.length <= MAX_BOX_CHARACTERS) return;
    event.preventDefault();
    this.put(text, "The pasted text");
  }

  private async open(file: File): Promise<void> {
    if (file.size > MAX_FILE_MIB * 2 ** 20) {
      const fault = `${file.name} is too large. The page opens files of up to ${MAX_FILE_MIB} MiB.`;
      return this.hold({ fault });
    }
    const text = await readText(file);
    if (text === undefined) this.hold({ fault: `${file.name} could not be read.` });
    else this.put(text, file.name);
  }

  /** Makes `text` the whole content. If it is held, the note calls it `source`. */
  private put(text: string, source: string): void {
    // A box turns every line end into LF, and a held text must mean the same as one in the box.
    const lines = text.replace(/\r\n?/g, "\n");
    if (lines.length <= MAX_BOX_CHARACTERS) return this.replace({ [this.name]: lines, held: "" });
    const bytes = new TextEncoder().encode(lines);
    const note = `${source} has ${counted(bytes.length, "byte")}, and all are used. That is too long to edit here, so the box shows its start, and typing replaces it.`;
    this.hold({ bytes, preview: lines.slice(0, PREVIEW_CHARACTERS), note });
  }

  private hold(held: Held): void {
    // The key is random, so that an address from before a reload cannot name a later text.
    const key = Math.random().toString(36).slice(2);
    this.heldTexts.set(key, held);
    for (const old of [...this.heldTexts.keys()].slice(0, -MAX_HELD_TEXTS)) {
      this.heldTexts.delete(old);
    }
    this.replace({ [this.name]: "", held: key });
  }
}
