import { expect, test } from "vitest";
import { ownerOf } from "../../support/owner.js";
import { storeWith } from "../../support/stores.js";

test("the current memories and the calendar have links, and no warning in their names", async () => {
  const { get, press } = await ownerOf(
    storeWith(["Rent is 1.", "[replaces #0] [until 2999-01-01] Rent is 2.", "Private."]),
  );
  await press("/memories/2/withdraw", "Withdraw it");
  const [, links] = (await get("/health")).body.split("Only what is current");
  const download = async (label: string) => {
    const [, path] = new RegExp(`href="([^"]*)">${label}<`).exec(links);
    const { headers, body } = await get(path.replaceAll("&amp;", "&"));
    expect(headers.get("content-disposition")).not.toContain("withdrawn");
    return body;
  };
  expect(await download("Text")).toBe("2026-01-05 [until 2999-01-01] Rent is 2.\n");
  expect(await download("Calendar")).toContain("SUMMARY:Rent is 2.");
});
