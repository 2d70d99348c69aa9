import { type Conceal, concealing } from '../interpreter/run/conceal.js';

const secrets = new Map<string, Conceal>();

/** From now on the token is left out of what this process says, whatever its subject is. */
export function keepSecret(token: string | undefined): void {
  if (token) secrets.set(token, concealing(token));
}

/** With `shortest`, shorter tokens are left: "pass" would be taken out of our own words. */
export function withoutSecrets(text: string, shortest = 0): string {
  return [...secrets].reduce((rest, [token, conceal]) => (token.length < shortest ? rest : conceal(rest)), text);
}

export const hasSecrets = (): boolean => secrets.size > 0;

keepSecret(process.env.MHS_TOKEN?.trim());
