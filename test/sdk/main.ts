// Compares mhs-run with the OpenMHS Python SDK that $PYTHON can import, on its reference subjects and on the driver
// packages under $OPENMHS_ROOT. Arguments keep to the checks whose name holds one of them.
import { againstOurReference, extendedFindings, fleetLevels, sameVerdicts, speed } from './checks.js';
import { PYTHON, python, realSubjects } from './subjects.js';

if (python(['-c', 'import mhs.conformance']).status !== 0) {
  console.log(`The comparison with the SDK was NOT run: ${PYTHON} cannot import mhs. Set PYTHON to one that can.`);
  process.exit(0);
}
if (!process.env.OPENMHS_ROOT) {
  console.log('The comparison on driver packages was NOT run. Set OPENMHS_ROOT to a checkout of OpenMHS.');
}

const words = process.argv.slice(2);
const subjects = realSubjects();
const tally = { passed: 0, failed: 0 };
for (const check of [sameVerdicts, againstOurReference, extendedFindings, fleetLevels, speed]) {
  for (const [name, run] of check(subjects)) {
    if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
    try {
      console.log(`ok   ${name} (${await run()})`);
      tally.passed++;
    } catch (error) {
      console.log(`FAIL ${name}\n  ${error.message.replaceAll('\n', '\n  ')}`);
      tally.failed++;
    }
  }
}
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 || tally.passed === 0 ? 1 : 0;
