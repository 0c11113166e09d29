import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() };

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  projects: [
    { name: "chromium", use: { launchOptions: chromium } },
    {
      // Readers have this cache. Playwright turns it off, and cannot wait for a page that comes from it.
      name: "chromium with its back-forward cache",
      grep: /@back/,
      use: { launchOptions: { ...chromium, ignoreDefaultArgs: ["--disable-back-forward-cache"] } },
    },
  ],
});
