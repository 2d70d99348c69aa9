import Handlebars from 'handlebars';
import { readTextFile } from '../schemas/input-file.js';
import { packageFile } from '../schemas/package-file.js';

const MARKUP = /[\\`*[\]<>|&~$]|(?<![a-z\d])_|_(?![a-z\d])|^[+#]|^-(?!-[a-z])/gi;

const HELPERS = {
  /** A spec's own words, which must not become markup. */
  text: (words: unknown): string =>
    String(words)
      .replace(/[\s\p{C}]+/gu, ' ')
      .trim()
      .replace(MARKUP, '\\$&'),
  /** Our own Markdown, in a table. */
  cell: (markdown: unknown): string => String(markdown).replaceAll('|', '\\|'),
};

export function renderTemplate(name: string, view: object): string {
  const template = readTextFile(packageFile('generators', 'templates', `${name}.hbs`)).replaceAll('\r\n', '\n');
  return Handlebars.compile(template, { strict: true, noEscape: true })(view, { helpers: HELPERS });
}
