import { safeText } from '../../reports/terminal/safe-text.js';
import { stderr } from '../terminal.js';

/** A log takes a line at each tenth, and at least this often. */
const LOG_EVERY_MS = 30_000;
const LINE_UP = '\u001b[1A\u001b[2K';

function inWords(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** What it returns is called as each subject is done. A terminal keeps one line. */
export function progressOf(total: number): (name: string) => void {
  const startedAt = performance.now();
  const { isTTY, columns } = process.stderr;
  let [done, loggedAt] = [0, startedAt];
  return (name) => {
    const now = performance.now();
    done++;
    if (!isTTY && done % Math.ceil(total / 10) !== 0 && now - loggedAt < LOG_EVERY_MS) return;
    loggedAt = now;
    const left = inWords(((now - startedAt) / done) * (total - done));
    const line = safeText(
      `${done} of ${total} done, about ${left} left (${name})`,
      isTTY ? columns || undefined : undefined,
    );
    stderr.line(isTTY && done > 1 ? LINE_UP + line : line);
  };
}
