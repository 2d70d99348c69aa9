import { expect, it } from 'vitest';
import { renderFleetJunit } from '../../reports/fleet/junit.js';
import { renderFleetMarkdown } from '../../reports/fleet/markdown.js';
import { renderFleet } from '../../reports/fleet/terminal.js';
import { sampleFleet } from './sample.js';

const result = sampleFleet(1000);

it('one finding in the runtime is one cause', () => {
  const [{ subjects, ...widest }] = result.causes;
  expect([subjects.length, widest]).toMatchObject([999, { test: 'TRY-000', about: 'runtime' }]);
  expect(result.causes).toHaveLength(41);
});

it("an endpoint's text stays text, and the Markdown fits a comment", () => {
  const markdown = renderFleetMarkdown(result);
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain('@all');
  expect(markdown.replace(/`[^`\n]*`/g, '')).not.toMatch(/<img|@all/);
  expect(renderFleetJunit(result)).not.toContain('<img');
  expect(renderFleet(result, { colour: false })).not.toContain('\u001b');
});
