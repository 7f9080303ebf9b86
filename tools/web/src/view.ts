// The base class of the views. A view is one <section> of index.html. Its fields are its whole state,
// and the address mirrors them. After any change, `update` draws the view from those fields.

import { formatAddress, pushAddress, rewriteAddress } from "./address";
import { fill, find, make } from "./dom";
import { Engine } from "./engine";
import type { Ask, Fields, ModuleName, Refusal, Replies } from "./protocol";
import { type Question, Task, type TaskSettings } from "./task";
import { TextIn } from "./text-in";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Puts `value` into a field, so that the field gives the same text back. */
function setField(field: Field, value: string): void {
  if (field.value === value) return;
  if (field instanceof HTMLSelectElement) {
    // An address may name a choice that the menu lacks. The menu then shows it, as a stray option.
    field.querySelector(".stray")?.remove();
    if (![...field.options].some((option) => option.value === value)) {
      field.append(Object.assign(make("option", "stray", value), { value, disabled: true }));
    }
  }
  // A field of one line would drop a line end, and so join two numbers.
  field.value = field instanceof HTMLInputElement ? value.replace(/[\r\n]/g, " ") : value;
}

/** The refusal of a menu that shows a stray option. */
function strayChoice(field: Field): Refusal | undefined {
  if (!field.querySelector(".stray:checked")) return undefined;
  const names = [...field.querySelectorAll("option")].filter(({ disabled }) => !disabled);
  const choices = names.map(({ value }) => value).join(", ");
  const message = `The address asks for "${field.value}", which is none of: ${choices}. Choose from this menu.`;
  return { field: field.name, message };
}

export abstract class View {
  readonly name: string;
  private readonly engine: Engine;
  private readonly fields: Field[];
  /**
   * The values that index.html gives the fields. They are the view's opening example. Each field has
   * `autocomplete="off"`, or else Firefox would put the user's last text there after a reload.
   */
  private readonly defaults: Fields;
  /** The view's box for long text, if it has one. */
  private readonly box: TextIn | undefined;
  private readonly tasks: Task<Ask>[] = [];
  /**
   * An errand is a question that is asked only because a button was pressed, such as "Deal at
   * random". `order` sets it, and an edit of the fields withdraws it.
   */
  private errand: { task: Task<Ask>; question: Question | undefined } | undefined;
  /** If an errand replaced a field while the view was hidden, the address that the view had before. */
  private outdatedAddress: string | undefined;
  private readonly statuses = make("div", "statuses");

  constructor(
    readonly root: HTMLElement,
    module: ModuleName,
  ) {
    this.name = root.dataset.view ?? "";
    this.engine = new Engine(module);
    const textarea = root.querySelector("textarea");
    this.box = textarea ? new TextIn(textarea, (values) => this.replace(values)) : undefined;
    this.fields = [...root.querySelectorAll<Field>("input[name], select[name], textarea[name]")];
    this.defaults = this.values();
    root.append(this.statuses);
    root.addEventListener("submit", (event) => event.preventDefault());
    for (const field of this.fields) {
      field.addEventListener("input", () => {
        this.errand = undefined;
        this.edited(field.name);
      });
      if (field.type === "hidden") continue;
      // Screen readers announce a field's error message, and tie it to the field.
      const message = make("p", "fault");
      message.id = `${this.name}-${field.name}-fault`;
      message.role = "alert";
      field.setAttribute("aria-describedby", message.id);
      field.closest(".field")?.append(message);
    }
  }

  /** Asks the view's tasks for their answers, and draws what they have. It is called very often. */
  protected abstract update(): void;

  /**
   * Gives the view the fields of an address. A field that is absent gets its default. Returns the
   * names that the view cannot use.
   */
  open(values: Fields): string[] {
    const address = this.address({ ...this.defaults, ...values });
    if (address === this.outdatedAddress) {
      // The browser's Back has returned to the view, and must not discard what the errand found.
      pushAddress(this.address());
    } else {
      // The errand is withdrawn only if a field changes. So it survives a visit to another view.
      if (address !== this.address()) this.errand = undefined;
      this.assign({ ...this.defaults, ...values });
    }
    this.outdatedAddress = undefined;
    return Object.keys(values).filter((name) => !Object.hasOwn(this.defaults, name));
  }

  /** The address of this view after `changes`. It omits the fields that have their defaults. */
  address(changes: Fields = {}): string {
    const values = Object.entries({ ...this.values(), ...changes });
    const edited = values.filter(([name, value]) => value !== this.defaults[name]);
    return formatAddress({ view: this.name, fields: Object.fromEntries(edited) });
  }

  /** Called when the user has typed in the field `name`, or chosen from its menu. */
  protected edited(name: string): void {
    this.change({ [name]: this.value(name) });
  }

  /** Sets these fields, and rewrites the address. */
  protected change(values: Fields): void {
    this.assign(values);
    if (this.root.isConnected) rewriteAddress(this.address());
  }

  /** Sets these fields, so that the browser's Back restores what they held. */
  protected replace(values: Fields): void {
    this.errand = undefined;
    if (this.root.isConnected) pushAddress(this.address(values));
    else this.outdatedAddress ??= this.address();
    this.assign(values);
  }

  protected value(name: string): string {
    return this.values()[name] ?? "";
  }

  /** The element that index.html marks with `data-part="name"` in this view. */
  protected part(name: string): HTMLElement {
    return find(this.root, `[data-part="${name}"]`, HTMLElement);
  }

  protected onClick(part: string, action: () => void): void {
    this.part(part).addEventListener("click", action);
  }

  protected task<Name extends Ask>(settings: TaskSettings<Name>): Task<Name> {
    const task = new Task(settings, this.engine, () => this.refresh());
    this.tasks.push(task);
    this.statuses.append(task.status);
    return task;
  }

  /** Gives `task` a question that is asked only because a button was pressed, or takes it back. */
  protected order(task: Task<Ask>, question: Question | undefined): void {
    // The task forgets its last question, so that the same question starts again after a Cancel.
    task.answerTo(undefined);
    this.errand = { task, question };
    this.refresh();
  }

  /** The reply to the question that was ordered of `task`, once it is ready. */
  protected ordered<Name extends Ask>(task: Task<Name>): Replies[Name] | undefined {
    return task.answerTo(this.errand?.task === task ? this.errand.question : undefined)?.reply;
  }

  /** The question that the fields with these names pose, together with the `more` fields. */
  protected question(names: string[], more: Fields = {}): Question {
    const asked = this.fields.filter(({ name }) => names.includes(name));
    const fields = {
      ...Object.fromEntries(asked.map(({ name, value }) => [name, value])),
      ...more,
    };
    const refusal = asked.map(strayChoice).find(Boolean);
    if (!this.box || !names.includes(this.box.name)) return { fields, refusal };
    const content = this.box.content();
    return {
      fields: { ...fields, held: this.value("held") },
      ...("message" in content ? { refusal: content } : { longText: content, refusal }),
    };
  }

  private values(): Fields {
    return Object.fromEntries(this.fields.map(({ name, value }) => [name, value]));
  }

  private assign(values: Fields): void {
    for (const field of this.fields) setField(field, values[field.name] ?? field.value);
    this.box?.draw();
    // An element with `data-when="kind=in,out"` is shown only while "kind" holds "in" or "out".
    for (const element of this.root.querySelectorAll<HTMLElement>("[data-when]")) {
      const [name = "", ...wanted] = element.dataset.when?.split(/[=,]/) ?? [];
      element.hidden = !wanted.includes(this.value(name));
    }
    this.refresh();
  }

  private refresh(): void {
    this.update();
    this.root.ariaBusy = String(this.tasks.some(({ state }) => state === "working"));
    const faults = this.tasks.flatMap((task) => task.faults());
    for (const field of this.fields.filter(({ type }) => type !== "hidden")) {
      const fault = faults.find((fault) => fault.field === field.name);
      fill(find(this.root, `#${this.name}-${field.name}-fault`, HTMLElement), fault?.message ?? "");
      field.ariaInvalid = String(fault !== undefined);
    }
  }
}
