// The view of a contest input and its answers.

import { counted, fill, grouped } from "../dom";
import type { Replies } from "../protocol";
import { TextOut } from "../text-out";
import { View } from "../view";

/** Says which parts of the input got no answer. */
function describeIgnored({ ignoredFrom, hasComments }: Replies["judge"]): string {
  if (ignoredFrom !== null) {
    return `-1 ends the input. The rest, from line ${grouped(ignoredFrom)} on, is ignored.`;
  }
  return hasComments ? "Comments, which begin with #, are ignored." : "";
}

export class JudgeView extends View {
  private readonly answers = new TextOut(this.part("answers"));
  private readonly judging = this.task({
    ask: "judge",
    activity: "Answering",
    region: this.part("answers"),
  });

  constructor(root: HTMLElement) {
    super(root, "heavy");
  }

  protected update(): void {
    const answer = this.judging.answerTo(this.question(["input"]));
    const isComplete = answer?.reply.faults.length === 0;
    this.answers.show(answer?.attachment, isComplete);
    const count = answer ? counted(answer.reply.answers, "answer") : "Answers";
    fill(this.part("count"), count, answer && !isComplete ? " before the fault" : "");
    fill(this.part("ignored"), answer ? describeIgnored(answer.reply) : "");
  }
}
