import { attempt } from '../errors.js';

type Method = (...args: unknown[]) => unknown;

/** Gets the call's arguments, and the call itself to make or not. */
export type Around = (args: unknown[], proceed: () => unknown) => unknown;

/** Wrappers set on one object, in front of its methods. The object may refuse them, loudly or in silence. */
export class Shadows {
  readonly #shadows = new Map<string, { wrapper: Method; undo(): void }>();

  constructor(private readonly target: Record<string, unknown>) {}

  /** A method that cannot even be looked up counts as there, and so as one that is not covered. */
  has(name: string): boolean {
    return attempt(() => this.target[name] != null) ?? true;
  }

  /** Asked of the object each time, since it may replace a method later. */
  covers(name: string): boolean {
    const shadow = this.#shadows.get(name);
    return shadow !== undefined && attempt(() => this.target[name]) === shadow.wrapper;
  }

  /** An absent method gives nothing. */
  add(name: string, around: Around): void {
    const { target } = this;
    attempt(() => {
      const native = target[name] as Method | undefined;
      const wasOwn = Object.hasOwn(target, name);
      let active = true;
      function wrapper(this: unknown, ...args: unknown[]): unknown {
        const proceed = (): unknown => native?.apply(this ?? target, args);
        return active ? around(args, proceed) : proceed();
      }
      const undo = (): void => {
        active = false;
        if (!wasOwn && Object.hasOwn(target, name)) attempt(() => delete target[name]);
        if (target[name] !== native) target[name] = native;
      };
      this.#shadows.set(name, { wrapper, undo });
      target[name] = wrapper;
    });
    if (!this.covers(name)) this.remove(name);
  }

  remove(name: string): void {
    attempt(() => this.#shadows.get(name)?.undo());
    this.#shadows.delete(name);
  }

  removeAll(): void {
    for (const name of this.#shadows.keys()) this.remove(name);
  }
}
