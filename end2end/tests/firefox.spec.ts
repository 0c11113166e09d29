// The main job in Firefox. Puppeteer drives it, because Playwright needs a patched build.
import { execSync } from "node:child_process";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { test } from "./site";

const executablePath = process.env.FIREFOX ?? execSync("command -v firefox-esr || command -v firefox").toString().trim();

for (const viewport of [{ width: 1280, height: 720 }, { width: 390, height: 664 }]) {
  test(`Firefox at ${viewport.width} px: light a club, pick a season, follow a neighbour, change league and go Back`, async ({ site }, info) => {
    const browser = await launch({ browser: "firefox", executablePath, defaultViewport: viewport });
    try {
      const [page, errors] = [await browser.newPage(), [] as string[]];
      page.on("pageerror", (error) => errors.push(String(error)));
      const texts = (selector: string) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
      const expectTexts = (selector: string, expected: string[]) => expect(async () => expect(await texts(selector)).toEqual(expected)).toPass({ timeout: 10_000 });
      await page.goto(site.url);
      await page.waitForSelector(".explorer.live");
      await page.type("input[name=q]", "hibs");
      await page.keyboard.press("Enter");
      await expectTexts(".panel h2", ["Hibernian"]);

      const dot = (await (await page.$('.backdrop a[href*="pick=hibernian-2017-18"] use'))!.boundingBox())!;
      await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
      await expectTexts("h1", ["The five seasons most like Hibernian 2017/18"]);
      const nearest = await texts(".nearest a");
      expect(nearest).toHaveLength(5);
      expect(await texts("#map .over text")).toContain("Hibernian 2017/18");
      await page.locator(".nearest a").click();
      await expectTexts(".panel h2", [nearest[0]!]);
      await page.screenshot({ path: `${info.outputDir.replace(/[^/]+$/, "")}firefox-${viewport.width}.png` });

      await page.select("select[name=league]", "all");
      await expectTexts(".kicker", ["All leagues, 2000/01 to 2025/26"]);
      await page.evaluate(() => void setTimeout(() => history.back(), 100));
      await expectTexts("select[name=league] option:checked", ["Scottish Premiership"]);
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
}
