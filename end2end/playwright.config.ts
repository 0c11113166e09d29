import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const found = (command: string) => execSync(command).toString().trim();

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  projects: [
    {
      name: "chromium",
      use: {
        launchOptions: {
          executablePath: process.env.CHROMIUM ?? found("command -v chromium"),
          // Readers have this cache, and Back behaves differently with it.
          ignoreDefaultArgs: ["--disable-back-forward-cache"],
        },
      },
    },
    {
      name: "firefox",
      grep: /@main/,
      use: {
        // This channel drives an unpatched Firefox over WebDriver BiDi, which cannot emulate media features.
        browserName: "firefox",
        channel: "moz-firefox",
        colorScheme: null,
        contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
        launchOptions: { executablePath: process.env.FIREFOX ?? found("command -v firefox-esr || command -v firefox") },
      },
    },
  ],
});
