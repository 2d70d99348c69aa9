import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { type Proof, proveTest } from '../../interpreter/prove/prove.js';
import { selectTests } from '../../interpreter/run/select.js';
import { renderDiagnostic } from '../../reports/terminal/diagnostic.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { verdictWord } from '../../reports/terminal/style.js';
import { EXIT } from '../exit-codes.js';
import { launchReference } from '../launch-reference.js';
import { observersOn } from '../options/policy.js';
import { type Output, printJson, stderr, stdout } from '../terminal.js';

type ProveFlags = { only?: string[]; json?: boolean; trace?: boolean };

export async function prove(paths: string[], { only, json, trace }: ProveFlags): Promise<number> {
  const suite = await compileSuite(paths);
  const output = json ? stderr : stdout;
  const { onExchange } = observersOn(output, trace);
  const proofs: Proof[] = [];
  for (const test of selectTests(suite, { level: 'CL4', extended: true, only })) {
    const proof = await proveTest(test, suite, launchReference, { onExchange });
    show(proof, output);
    proofs.push(proof);
  }
  const catches = proofs.flatMap((proof) => proof.catches);
  const unproven = proofs.filter((proof) => !holds(proof)).map(({ id }) => id);
  const tests = proofs.map(({ id, unprovable, ...proof }) => ({
    id,
    catches: proof.catches.map(({ name, caught }) => ({ name, caught })),
    unprovable,
  }));
  if (json) printJson({ tests });
  output.line(
    `\n${catches.filter(({ caught }) => caught).length} of ${catches.length} wrong endpoint(s) caught, by ${proofs.length} test(s)`,
  );
  if (unproven.length > 0) output.line(`not proven: ${unproven.join(', ')}`);
  return unproven.length > 0 ? EXIT.refuted : EXIT.ok;
}

function holds({ catches, problems }: Proof): boolean {
  return problems.length === 0 && catches.every(({ caught }) => caught);
}

function show({ id, catches, unprovable, problems }: Proof, { line, style }: Output): void {
  if (unprovable) line(`${verdictWord('skip', style)} ${id}  unprovable: ${safeText(unprovable)}`);
  const unproven = problems.length > 0 ? [{ name: 'has no catch', caught: false, problems }] : [];
  for (const { name, caught, problems: reasons } of [...catches, ...unproven]) {
    line(`${verdictWord(caught ? 'pass' : 'fail', style)} ${id}  ${safeText(name)}`);
    for (const reason of reasons) line(renderDiagnostic(reason, style));
  }
}
