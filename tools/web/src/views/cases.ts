// The view that shows hard cases with their answers, and the first wrong line of a pasted output.

import { strToU8, zipSync } from "fflate";
import { counted, fill, find, grouped, make, verdict } from "../dom";
import type { Fields, Replies } from "../protocol";
import { TextOut, saveFile } from "../text-out";
import { View } from "../view";

type Wrong = NonNullable<Replies["mark"]["wrong"]>;

/** The fields that choose the numbers. An output belongs to the numbers that it was pasted for. */
const NUMBER_FIELDS = ["problem", "count", "seed", "min", "max"];
/** The fields of each problem's format. */
const FORMAT_FIELDS: Record<string, string[]> = {
  jimmy: ["line"],
  prime: ["line", "layout", "yes", "no"],
  factorize: ["line", "layout"],
};

function describeWrong({ line, failure }: Wrong): HTMLElement[] {
  const isMissing = failure.verdict === "missing output" && failure.given === null;
  const facts = Object.entries({
    "The number": failure.n,
    "The right line": failure.expected,
    "Your line": failure.given,
    "What was seen": failure.detail,
    "Why it is hard": failure.why,
  });
  const items = facts.flatMap(([label, text]) =>
    text === null ? [] : [make("dt", "", label), make("dd", "wrapped", text)],
  );
  const headline = `Line ${grouped(line)} is ${isMissing ? "missing" : "wrong"}`;
  return [make("p", "headline no", headline), make("dl", "findings", ...items)];
}

function zipped(files: Fields): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries));
}

export class CasesView extends View {
  private readonly input = new TextOut(this.part("input"));
  private readonly answers = new TextOut(this.part("answers"));
  private readonly cases = this.task({
    ask: "cases",
    activity: "Making the cases",
    region: this.part("cases"),
  });
  private readonly marking = this.task({
    ask: "mark",
    activity: "Checking your output",
    region: this.part("marking"),
  });
  private readonly folder = this.task({ ask: "folder", activity: "Making the files" });
  /** The fields of a format that the output would fit. A button offers them. */
  private fitting: Fields | undefined;
  /** Whether the box is empty because the numbers changed under its output. */
  private wasCleared = false;

  constructor(root: HTMLElement) {
    super(root, "heavy");
    this.onClick("zip", () =>
      this.order(this.folder, this.question([...this.settings(), "files"])),
    );
    this.onClick("fit", () => {
      this.replace(this.fitting ?? {});
      find(root, "details", HTMLDetailsElement).open = true;
    });
  }

  override open(values: Fields): string[] {
    // A field that the address sets must not be folded out of sight.
    const details = find(this.root, "details", HTMLDetailsElement);
    const folded = [...details.querySelectorAll<HTMLInputElement>("[name]")];
    details.open ||= folded.some(({ name }) => name in values);
    return super.open(values);
  }

  protected override edited(name: string): void {
    if (!NUMBER_FIELDS.includes(name) || !this.hasOutput()) return super.edited(name);
    this.wasCleared = true;
    this.replace({ output: "", held: "" });
  }

  private hasOutput(): boolean {
    return this.value("output") !== "" || this.value("held") !== "";
  }

  private settings(): string[] {
    return [...NUMBER_FIELDS, ...(FORMAT_FIELDS[this.value("problem")] ?? [])];
  }

  protected update(): void {
    const made = this.cases.answerTo(this.question(this.settings()))?.reply;
    this.input.show(made?.input);
    this.answers.show(made?.answers);
    fill(this.part("summary"), made ? this.describeCases(made) : "");
    this.showMark(made);

    this.part("zip").toggleAttribute("disabled", !made);
    const files = this.ordered(this.folder)?.files;
    if (!files) return;
    saveFile("cases.zip", zipped(files));
    this.order(this.folder, undefined);
  }

  private describeCases({ count, min, max, probablePrimes }: Replies["cases"]): string {
    const summary = `${counted(count, "number")} from ${grouped(min)} to ${grouped(max)}.`;
    if (probablePrimes === 0) return summary;
    return `${summary} ${grouped(probablePrimes)} of them count as primes by Baillie-PSW, with no proof.`;
  }

  private showMark(made: Replies["cases"] | undefined): void {
    const hasOutput = this.hasOutput();
    const question = made && hasOutput ? this.question([...this.settings(), "output"]) : undefined;
    const wrong = this.marking.answerTo(question)?.reply.wrong;
    this.wasCleared &&= !hasOutput;
    const cleared =
      "The cases changed, so the old output was cleared. The browser's Back restores both.";
    fill(this.part("cleared"), this.wasCleared ? cleared : "");

    this.fitting = wrong?.fitting ?? undefined;
    this.part("fitting").hidden = !this.fitting;
    if (wrong) {
      fill(this.part("mark"), ...describeWrong(wrong));
    } else if (made && wrong === null) {
      const headline = `Right on ${counted(made.count, "number")}`;
      fill(this.part("mark"), ...verdict("yes", headline, "That is evidence, and not a proof."));
    }
  }
}
