import { packageFile } from '../../schemas/package-file.js';

export const FOLDER = packageFile('test', 'python');
export const STAND_IN = { PYTHONPATH: packageFile('test', 'python', 'stand-in'), VIRTUAL_ENV: '' };
export const HEATER = 'mhs://localhost/heater';
export const HEAT = 'x-cap.trial.heat.v1';

export const factoryNamed = (name) => `${FOLDER}/drivers.py:${name}`;
