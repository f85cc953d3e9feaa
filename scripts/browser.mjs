import { chromium } from 'playwright-core';
import which from 'which';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The Chromium on PATH, or undefined when there is none. */
export const BROWSER_PATH = ['chromium', 'chromium-browser', 'google-chrome']
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

export function launchBrowser() {
  if (!BROWSER_PATH) throw new Error('There is no Chromium on PATH.');
  return chromium.launch({ executablePath: BROWSER_PATH, args: QUIET });
}
