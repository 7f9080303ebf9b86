// The view of a witness set, which is a set of Miller-Rabin bases. A failure of the set is a
// composite that passes every base. The view searches for the least failure, and meanwhile shows
// the growing range in which there is none. The set is "proved" on that range.

import { fill, grouped, link, make, verdict } from "../dom";
import type { Progress, Replies } from "../protocol";
import { View } from "../view";

function linkToNumber(n: string): HTMLElement {
  return link(`#numbers?n=${n}`, n);
}

function finishedVerdict({ finding, skippedBase }: Replies["witness"]): HTMLElement[] {
  const { n, factors, stop } = finding;
  if (n === null) {
    return verdict("yes", "The set holds", `No composite up to ${grouped(stop)} passes it.`);
  }
  const why =
    skippedBase === null
      ? "and it passes every base"
      : `and it divides the base ${skippedBase}. A program must skip such a base, so no base rejects it`;
  const detail = `That is ${factors.join(" × ")}, ${why}.`;
  return verdict("no", ["It first fails at ", linkToNumber(n)], detail);
}

/** What a search has found so far, while it runs or after it was cancelled. */
function partialVerdict({ known }: Progress, isRunning: boolean): HTMLElement[] {
  if (!known) {
    if (isRunning) return verdict("", "Searching…", "No failure so far.");
    return verdict("", "Cancelled", "No failure was found in the range that was searched.");
  }
  const detail = isRunning
    ? "The search goes on, since a smaller composite may pass too."
    : "The search was cancelled, so a smaller composite may pass too.";
  return verdict("no", ["It fails at ", linkToNumber(known)], detail);
}

export class WitnessView extends View {
  private readonly search = this.task({
    ask: "witness",
    activity: "Searching",
    region: this.part("result"),
  });

  constructor(root: HTMLElement) {
    super(root, "heavy");
  }

  protected update(): void {
    const found = this.search.answerTo(this.question(["bases", "stop"]))?.reply;
    const { progress, state } = this.search;
    // Once the bases have been read, the panel shows this search, although it has no answer yet.
    const isLive = progress.bases !== undefined && state !== "refused";
    this.part("result").classList.toggle("live", isLive);
    if (!isLive) return;

    fill(this.part("bases"), ...(progress.bases ?? []).map((base) => make("li", "", base)));
    const said = found ? finishedVerdict(found) : partialVerdict(progress, state === "working");
    fill(this.part("verdict"), ...said);

    const failure = found?.finding.n;
    const proved = failure ? BigInt(failure) - 1n : (found?.finding.stop ?? progress.proved ?? 0);
    fill(this.part("proved"), grouped(proved));
    this.part("scale").style.setProperty("--bits", String(Math.log2(Number(proved) + 1)));
    this.part("scale").classList.toggle("failed", Boolean(failure));
  }
}
