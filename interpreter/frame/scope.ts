import type { Awaitable, Json, JsonObject } from '../../schemas/json.js';

type Entry = Json | undefined | (() => Awaitable<Json | undefined>);

/** The names that an expression can see. */
export class Scope {
  private readonly names = new Map<string, Entry>();
  private steps: JsonObject | undefined;

  constructor(private readonly outer?: Scope) {}

  /** A function is called when the name is first read. */
  bind(name: string, entry: Entry): this {
    let evaluated: { value: Awaitable<Json | undefined> } | undefined;
    const once = (evaluate: () => Awaitable<Json | undefined>) => () => {
      evaluated ??= { value: evaluate() };
      return evaluated.value;
    };
    this.names.set(name, typeof entry === 'function' ? once(entry) : entry);
    return this;
  }

  bindStep(name: string, facts: JsonObject): void {
    this.steps = { ...this.namedSteps(), [name]: facts };
  }

  private namedSteps(): JsonObject {
    return this.steps ?? this.outer?.namedSteps() ?? {};
  }

  readonly lookup = (name: string): Awaitable<Json | undefined> => {
    if (name === 'step') return this.namedSteps();
    if (!this.names.has(name)) return this.outer?.lookup(name);
    const entry = this.names.get(name);
    return typeof entry === 'function' ? entry() : entry;
  };
}
