import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import { packageFile } from '../../schemas/package-file.js';

const compiled = new Map<string, HandlebarsTemplateDelegate>();

/** With the line ends that a browser's parser makes, since the policy names the style and the script by their hashes. */
function template(name: string): string {
  return readFileSync(packageFile('reports', 'templates', name), 'utf8').replaceAll('\r\n', '\n');
}

const hashOf = (text: string): string => `sha256-${createHash('sha256').update(text).digest('base64')}`;

/** One file that may load nothing, and run no script but its own. */
export function renderPage(page: string, styles: string[], ownScript: string | undefined, view: object): string {
  const render = compiled.get(page) ?? Handlebars.compile(template(page), { strict: true });
  compiled.set(page, render);
  const css = styles.map(template).join('\n');
  const script = ownScript && template(ownScript);
  return render({ ...view, css, styleHash: hashOf(css), script, scriptHash: script && hashOf(script) });
}
