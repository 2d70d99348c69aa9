import type { Fields, Form } from '../interpreter/compile/field.js';
import { CATCHES, PROCEDURE_FIELDS, SUITE_FIELDS, TEST_FIELDS } from '../interpreter/compile/file-forms.js';
import { BANNED_FUNCTIONS, FUNCTIONS } from '../interpreter/expression/functions/table.js';
import { CATCH_VARIABLES, GLOBALS, STEP } from '../interpreter/expression/shapes/globals.js';
import type { Callable, Member, Shape } from '../interpreter/expression/types.js';
import { SENDS_MEANINGS } from '../interpreter/review/explain.js';
import { COMMON_FIELDS, PRIMITIVES } from '../interpreter/steps/index.js';
import { REQUEST_FIELDS } from '../interpreter/steps/send.js';
import { asList, compareText } from '../schemas/json.js';

type Row = { name: string; description: string };

function fieldsWithin(form: Form): Fields {
  if (form.kind === 'record') return form.fields;
  return form.kind === 'map' || form.kind === 'list' ? fieldsWithin(form.of) : {};
}

/** A row for each key, and for the keys inside it. */
function keyRows(fields: Fields, prefix = ''): Row[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const choices = field.kind === 'literal' ? asList(field.schema.enum).map((choice) => `\`${choice}\``) : [];
    const description = [
      field.required && '**Required.**',
      field.description,
      choices.length > 0 && `One of ${choices.join(', ')}.`,
    ];
    const inner =
      key === 'catches' ? [] : keyRows(fieldsWithin(field), `${prefix}${key}${field.kind === 'map' ? '.*' : ''}.`);
    return [{ name: prefix + key, description: description.filter(Boolean).join(' ') }, ...inner];
  });
}

function kindOf(shape: Shape | undefined): string {
  return shape && !shape.open && Object.keys(shape.members).length > 0
    ? ` See [${shape.name}](#${shape.name.toLowerCase().replaceAll(' ', '-')}-members).`
    : '';
}

function memberRows(members: Record<string, Member>, prefix = ''): Row[] {
  return Object.entries(members).map(([name, { description = '', shape }]) => ({
    name: prefix + name,
    description: description + kindOf(shape),
  }));
}

function shapesWithin(shapes: readonly (Shape | undefined)[], found = new Set<Shape>()): Set<Shape> {
  for (const shape of shapes) {
    if (!shape || shape.open || found.has(shape) || Object.keys(shape.members).length === 0) continue;
    shapesWithin(
      Object.values(shape.members).map((member) => member.shape),
      found.add(shape),
    );
  }
  return found;
}

/** The language's reference, from the definitions that the compiler itself uses. */
export function languageView(): object {
  const signature = ({ name, takes }: { name: string; takes: string[] }): string => `$${name}(${takes.join(', ')})`;
  const shapeGiven = ({ gives }: Callable): Shape | undefined => (typeof gives === 'object' ? gives : undefined);
  const own = [...FUNCTIONS.values()].filter(({ run }) => run);
  const primitives = [...PRIMITIVES.values()];
  const variables = Object.values({ ...GLOBALS, ...CATCH_VARIABLES });
  const shapes = shapesWithin([
    ...variables.map(({ shape }) => shape),
    STEP,
    ...primitives.map(({ shape }) => shape),
    ...own.map(shapeGiven),
  ]);
  return {
    tables: [
      { heading: 'A test', rows: keyRows(TEST_FIELDS) },
      {
        heading: 'What a test sends',
        rows: Object.entries(SENDS_MEANINGS).map(([name, description]) => ({ name, description })),
      },
      { heading: 'A catch', rows: keyRows(fieldsWithin(CATCHES)) },
      { heading: 'A procedure', rows: keyRows(PROCEDURE_FIELDS) },
      { heading: 'suite.yaml', rows: keyRows(SUITE_FIELDS) },
      { heading: 'Keys of every step', rows: keyRows(COMMON_FIELDS).filter(({ name }) => !name.includes('.')) },
      { heading: 'Keys of every step that sends a request', rows: keyRows(REQUEST_FIELDS) },
    ],
    primitives: primitives.map(({ name, fields, shape }) => ({
      name,
      description: fields[name]?.description + kindOf(shape),
      rows: keyRows(fields).filter((row) => row.name !== name && !(row.name in REQUEST_FIELDS)),
    })),
    variables: memberRows(GLOBALS, '$'),
    catchVariables: memberRows(CATCH_VARIABLES, '$'),
    functions: own
      .toSorted((a, b) => compareText(a.name, b.name))
      .map((definition) => ({
        name: signature(definition),
        description: definition.description + kindOf(shapeGiven(definition)),
      })),
    builtIn: [...FUNCTIONS.values()]
      .filter(({ run }) => !run)
      .map(signature)
      .sort(compareText),
    banned: [...BANNED_FUNCTIONS].map(([name, description]) => ({ name: `$${name}`, description })),
    shapes: [...shapes].map(({ name, members }) => ({ name, rows: memberRows(members) })),
  };
}
