export const REFERENCE_NAMES = ['conveyor', 'lab', 'arm', 'bench', 'replay'] as const;
