import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import type { TestPlan } from '../../interpreter/compile/plan.js';
import { type Proof, proveTest } from '../../interpreter/prove/prove.js';
import { type Uncaught, uncaughtIn } from '../../interpreter/prove/uncaught.js';
import { selectTests } from '../../interpreter/run/select.js';
import { renderDiagnostic } from '../../reports/terminal/diagnostic.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { verdictWord } from '../../reports/terminal/style.js';
import { EXIT } from '../exit-codes.js';
import { launchReference } from '../launch-reference.js';
import { observersOn } from '../options/policy.js';
import { assist, isAssistant, type Prover, proveInParallel } from '../provers.js';
import { type Output, printJson, stderr, stdout } from '../terminal.js';

type ProveFlags = { only?: string[]; json?: boolean; trace?: boolean };

export async function prove(paths: string[], { only, json, trace }: ProveFlags): Promise<number> {
  const suite = await compileSuite(paths, only);
  const output = json ? stderr : stdout;
  const { onExchange } = observersOn(output, trace);
  const plans = new Map(selectTests(suite, { level: 'CL4', extended: true, only }).map((plan) => [plan.id, plan]));
  const planOf = (id: string): TestPlan => plans.get(id) as TestPlan;
  const prover: Prover = (id) => proveTest(planOf(id), suite, launchReference, { onExchange });
  if (isAssistant) return assist(prover).then(() => EXIT.ok);
  const ids = [...plans.keys()];
  const proofs: Proof[] = [];
  for await (const proof of trace ? inTurn(ids, prover) : proveInParallel(ids, prover)) {
    show(proof, output);
    proofs.push(proof);
  }
  const failed = new Set(proofs.flatMap((proof) => proof.failed));
  const tests = proofs.map(({ id, unprovable, catches }) => ({
    id,
    catches: catches.map(({ name, caught }) => ({ name, caught })),
    unprovable,
    uncaught: uncaughtIn(planOf(id), suite.procedures, failed),
  }));
  if (json) printJson({ tests });
  showUncaught(tests, output);
  const catches = proofs.flatMap((proof) => proof.catches);
  const unproven = proofs.filter((proof) => !holds(proof)).map(({ id }) => id);
  output.line(
    `\n${catches.filter(({ caught }) => caught).length} of ${catches.length} wrong endpoint(s) caught, by ${proofs.length} test(s)`,
  );
  if (unproven.length > 0) output.line(`not proven: ${unproven.join(', ')}`);
  return unproven.length > 0 ? EXIT.refuted : EXIT.ok;
}

/** So that a trace stands next to its test. */
async function* inTurn(ids: readonly string[], prover: Prover): AsyncGenerator<Proof> {
  for (const id of ids) yield prover(id);
}

/** A procedure's assertion is listed once, however many tests reach it. */
function showUncaught(tests: readonly { id: string; uncaught: Uncaught[] }[], { line }: Output): void {
  const [bare, excused] = [new Set<string>(), new Set<string>()];
  for (const { id, uncaught } of tests) {
    for (const { sentence, procedure, file, line: at, unprovable } of uncaught) {
      const owner = procedure ? `procedure ${procedure}` : id;
      (unprovable ? excused : bare).add(safeText(`${owner}  ${sentence}  (${file}:${at})`));
    }
  }
  if (bare.size > 0) line(`\n${bare.size} assertion(s) that no catch of these tests makes fail:`);
  for (const assertion of bare) line(`  ${assertion}`);
  if (excused.size > 0) line(`\n${excused.size} assertion(s) without a catch say why; --json gives the reasons`);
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
