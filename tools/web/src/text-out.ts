// Shows the start of a text, with buttons that copy or save all of it.

import { copyOfTemplate, fill, find } from "./dom";

const SHOWN_BYTES = 8000;
/** How long the Copy button shows its outcome, in milliseconds. */
const COPIED_MS = 1500;
/** How long a saved text is kept for the browser to fetch, in milliseconds. */
const DOWNLOAD_MS = 60_000;

type Bytes = Uint8Array<ArrayBuffer>;

/** Has the browser download `bytes` as a file. */
export function saveFile(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Some browsers read the bytes only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

export class TextOut {
  private readonly tools = copyOfTemplate("save-tools");
  private text = new Uint8Array();

  /** `root` has a `.bar` for the buttons and a `pre` for the text. Its `data-file` names the file. */
  constructor(private readonly root: HTMLElement) {
    find(root, ".bar", HTMLElement).append(this.tools);
    const copy = find(this.tools, ".copy", HTMLButtonElement);
    copy.addEventListener("click", () => void this.copy(copy));
    const save = find(this.tools, ".save", HTMLButtonElement);
    save.addEventListener("click", () => saveFile(root.dataset.file ?? "", this.text));
  }

  /** Only a text that `isComplete` can be copied or saved. With no `text`, the last one stays drawn. */
  show(text: Bytes | string | undefined, isComplete = true): void {
    this.text = typeof text === "string" ? new TextEncoder().encode(text) : (text ?? this.text);
    const isUsable = text !== undefined && isComplete && this.text.length > 0;
    for (const button of this.tools.querySelectorAll("button")) button.disabled = !isUsable;

    const start = new TextDecoder().decode(this.text.subarray(0, SHOWN_BYTES));
    const shown =
      this.text.length <= SHOWN_BYTES
        ? start
        : `${start.slice(0, start.lastIndexOf("\n"))}\n… and more lines`;
    fill(find(this.root, "pre", HTMLElement), shown);
  }

  private async copy(button: HTMLButtonElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(new TextDecoder().decode(this.text));
      button.textContent = "Copied";
    } catch {
      // Browsers give the clipboard only to a page from HTTPS or from localhost.
      button.textContent = "Not allowed: use Save";
    }
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  }
}
