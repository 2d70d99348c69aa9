import { xmlText } from './xml-text.js';

export function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${xmlText(String(value))}"`)
    .join('');
}

export function xmlLines(text: string): string {
  return text.split('\n').map(xmlText).join('\n');
}

export function failure(type: string, message: string, element = 'failure'): string {
  return `<${element}${attributes({ message, type })}>${xmlLines(message)}</${element}>`;
}

type Totals = Record<'tests' | 'failures' | 'errors' | 'time', number | string>;

export function junitDocument(
  name: string,
  totals: Totals,
  further: Record<string, string | number>,
  lines: string[],
): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'mhs-run', ...totals })}>`,
    `  <testsuite${attributes({ name, ...totals, ...further })}>`,
    ...lines,
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
