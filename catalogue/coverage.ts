import { REQUIREMENT_IDS } from './requirements.js';

type SetAside = 'out_of_profile' | 'editorial' | 'report_process' | 'level_not_claimed';
export type Disposition = 'executable' | SetAside | 'not_verified';

type CoverageCounts = Record<SetAside, number> & {
  total: number;
  /** Ids that some test of the suite cites. */
  checked: number;
  /** Those of them whose test is in the report, even as a skip. */
  tested: number;
  /** The sum of the four kinds that are set aside. */
  dispositioned: number;
  not_verified: number;
};

type Coverage = CoverageCounts & { areas: Record<string, CoverageCounts> };

type Area = { profiles: string[]; levels: string[]; unchecked: SetAside | 'not_verified' };

const ENDPOINTS = ['MHS-Device', 'MHS-Bridge', 'MHS-Sim'];
const ALL = [...ENDPOINTS, 'MHS-Host', 'MHS-Registry'];

function levels(from: number, to: number): string[] {
  return Array.from({ length: to - from + 1 }, (_, step) => `CL${from + step}`);
}

function endpointArea(from: number, to: number): Area {
  return { profiles: ENDPOINTS, levels: levels(from, to), unchecked: 'not_verified' };
}

const AREAS: Record<string, Area> = {
  ADPT: { profiles: ['MHS-Bridge'], levels: levels(0, 0), unchecked: 'out_of_profile' },
  CAP: endpointArea(0, 4),
  COMP: { profiles: ['MHS-Bridge'], levels: levels(5, 5), unchecked: 'level_not_claimed' },
  CON: { profiles: ALL, levels: levels(0, 5), unchecked: 'report_process' },
  CORE: endpointArea(1, 4),
  DRV: { profiles: ENDPOINTS, levels: [], unchecked: 'not_verified' },
  ERR: { profiles: ALL, levels: [], unchecked: 'editorial' },
  EVID: endpointArea(2, 4),
  EVT: endpointArea(1, 3),
  FID: endpointArea(1, 4),
  GOV: { profiles: ALL, levels: [], unchecked: 'editorial' },
  HOST: { profiles: ['MHS-Host'], levels: levels(1, 5), unchecked: 'out_of_profile' },
  MODE: endpointArea(1, 4),
  OP: endpointArea(2, 4),
  PRIV: { profiles: ['MHS-Registry'], levels: levels(5, 5), unchecked: 'out_of_profile' },
  PROTO: endpointArea(1, 4),
  REG: { profiles: ['MHS-Registry'], levels: levels(0, 5), unchecked: 'out_of_profile' },
  SAFE: endpointArea(2, 4),
  SESS: endpointArea(1, 4),
  TPT: endpointArea(1, 4),
};

export function areaOf(id: string): string {
  return id.replace(/-.*/s, '');
}

export function profilesOf(id: string): string[] {
  return AREAS[areaOf(id)]?.profiles ?? [];
}

export function levelsOf(id: string): string[] {
  return AREAS[areaOf(id)]?.levels ?? [];
}

/** `checked` holds the ids that tests cite. Nothing is out of profile for a report of a profile that it binds. */
export function dispositionOf(id: string, checked: readonly string[], profile?: string): Disposition {
  if (checked.includes(id)) return 'executable';
  const unchecked = AREAS[areaOf(id)]?.unchecked ?? 'not_verified';
  return unchecked === 'out_of_profile' && profilesOf(id).includes(profile ?? '') ? 'not_verified' : unchecked;
}

type Citations = { checked: readonly string[]; tested: readonly string[]; profile?: string };

function count(ids: readonly string[], { checked, tested, profile }: Citations): CoverageCounts {
  const tally = {
    executable: 0,
    out_of_profile: 0,
    editorial: 0,
    report_process: 0,
    level_not_claimed: 0,
    not_verified: 0,
  };
  for (const id of ids) tally[dispositionOf(id, checked, profile)] += 1;
  const { executable, not_verified, ...setAside } = tally;
  return {
    total: ids.length,
    checked: executable,
    tested: ids.filter((id) => tested.includes(id) && checked.includes(id)).length,
    dispositioned: ids.length - executable - not_verified,
    ...setAside,
    not_verified,
  };
}

/** Repeats, core ids and anything else that is no counted requirement are ignored. */
export function countCoverage(citations: Citations): Coverage {
  const idsOf = (area: string): string[] => REQUIREMENT_IDS.filter((id) => areaOf(id) === area);
  const areas = [...new Set(REQUIREMENT_IDS.map(areaOf))].map((area) => [area, count(idsOf(area), citations)]);
  return { ...count(REQUIREMENT_IDS, citations), areas: Object.fromEntries(areas) };
}
