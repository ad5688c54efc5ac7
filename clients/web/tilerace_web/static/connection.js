/** Tells the player, on any screen, when the link or their seat needs attention. */
import { texts, withTexts } from "./i18n.js";
import { pathOf } from "./session/addresses.js";
import { go, navigation, wholeHash } from "./navigation.js";
import { base } from "./session/device.js";
import { asksForLogin } from "./session/gateway.js";
import { account, currentRoom, link, seating } from "./session/site.js";
import { button, buttonTo } from "./ui/controls.js";
import { confirmed } from "./ui/dialogs.js";
import { find, h, region, write } from "./ui/dom.js";
import { toast } from "./ui/notices.js";
import { keepAwake } from "./ui/wake-lock.js";

/** @type {Texts<typeof import("#en/core.json")>} */
const t = texts("core");

/** Whether a proxy in front of the site wants its login again. */
let needsLogin = false;

export function watchConnection() {
  const facts = () => [needsLogin, signOutNotice(), trouble(), seatElsewhere(), atStake()];
  const draw = region(find(".banner"), facts, banner);
  account.notices.on(toast);
  account.followLink();
  let playerId = link.player?.id;
  const followLink = () => {
    checkLogin().then(draw);
    draw();
    if (link.announcement) withTexts(import("./screens/announcement.js")).catch(() => {});
    if (link.notices.length) withTexts(import("./screens/account-notices.js")).catch(() => {});
    if (link.signInWays?.required) withTexts(import("./screens/members/only.js")).catch(() => {});
    if (link.state === "replaced") offerTakeOver();
    if (link.needsAccessCode) location.replace(new URL(`access${wholeHash()}`, base));
    if (link.state !== "online") return;
    // This browser is now a different player, whose seat and boards these are not.
    const switched = playerId && playerId !== link.player?.id;
    playerId = link.player?.id;
    if (!switched) return;
    seating.moveTo(null);
    // Me redraws itself, a sign-in goes on by itself, and a door keeps the address behind it.
    const staysPut = navigation.hiddenHash || (link.signInWays?.required && !link.player);
    if (location.hash !== "#/me" && !staysPut) go("", { replace: true });
  };
  link.changed.on(followLink);
  // The server may have answered while the page's texts were loading.
  followLink();
  seating.changed.on(() => {
    currentRoom()?.setAway(Boolean(seatElsewhere()));
    draw();
    const { phase, round, tournament, attempt } = currentRoom()?.room ?? {};
    keepAwake("race", phase === "countdown" || phase === "racing");
    // Taking a seat is agreeing to the first round. A rematch fetches nobody.
    if (phase === "countdown" && (!round || tournament || attempt) && seatElsewhere())
      go(seatElsewhere());
  });
}

/** A socket that fails says nothing of why, so the site's page is asked for. */
async function checkLogin() {
  const isKeptOut = () => link.state === "lost" && !link.needsAccessCode;
  needsLogin = isKeptOut() && (await asksForLogin()) && isKeptOut();
}

/** A refusal's cause, without its advice to try again. @param {string} text */
const firstSentence = (text) => text.replace(/\. .*/, ".");

function trouble() {
  if (link.state === "lost") return `${link.trouble} ${heldFor()}`.trim();
  const { session } = seating;
  if (link.state !== "online" || !session?.pending.length || session.gone) return null;
  if (session.delay) return t("movesKept", { cause: firstSentence(session.delay) });
  if (!session.joined) return t("serverBusy");
  return session.stalled ? t("noAnswer") : null;
}

/** A racer is out once their connection has been lost for this long. */
function heldFor() {
  const session = currentRoom();
  const grace = session?.isRacing && session.room.grace_ms;
  return grace ? t("seatHeld", { seconds: Math.round(grace / 1000) }) : "";
}

/** The path to the player's seat, while they look at another screen. */
function seatElsewhere() {
  const session = currentRoom();
  return session?.me && !/^#\/(r\/|slide\b|[ct]\/[^/]+$)/.test(location.hash)
    ? pathOf(session.room)
    : "";
}

/** Me and the members' door say the same beside the ways to sign in again. */
const signOutNotice = () =>
  location.hash !== "#/me" &&
  link.signedOut?.reason !== "sign_in_needed" &&
  link.signedOut?.message;

function banner() {
  const notice = signOutNotice();
  if (notice) return h("p", "alarm", notice, buttonTo(t("whatNow"), "#/me", { kind: "small" }));
  if (needsLogin) {
    const logIn = button(t("logIn"), () => location.reload(), { kind: "small" });
    return h("p", "alarm floating", t("loginExpired"), logIn);
  }
  if (trouble()) return h("p", "alarm floating", trouble());
  const path = seatElsewhere();
  const back = buttonTo(t("backToRoom"), `#/${path}`, { kind: "small" });
  const stake = atStake();
  if (stake)
    return h("p", "", h("span", "", t.parts(stake.key, { time: countdownTo(stake.at) })), back);
  const text = currentRoom()?.room.attempt
    ? t("attemptRuns")
    : t("seatIn", { code: path.slice(2) });
  return Boolean(path) && h("p", "", text, back);
}

/** What a player who is on another screen is about to miss or lose. */
function atStake() {
  const session = currentRoom();
  if (!session || !seatElsewhere()) return null;
  const { room, hostsUntil } = session;
  if (room.starts_at && room.round && !room.tournament && !room.attempt)
    return { key: /** @type {const} */ ("rematchIn"), at: room.starts_at };
  return hostsUntil ? { key: /** @type {const} */ ("newHostIn"), at: hostsUntil } : null;
}

/** Ticks for as long as it is in the page. @param {number} at */
function countdownTo(at) {
  const view = h("span", { role: "timer", "aria-live": "off" });
  const draw = () => write(view, `${Math.max(0, Math.ceil((at - link.clock.now()) / 1000))} s`);
  const timer = setInterval(() => (view.isConnected ? draw() : clearInterval(timer)), 250);
  draw();
  return view;
}

async function offerTakeOver() {
  const text = t("elsewhereWhy");
  const here = await confirmed(t("elsewhere"), text, t("playHere"), t("home"), "primary");
  const held = [seating.entry, seating.session].filter(Boolean);
  if (here && held.length) return held.forEach((each) => each?.takeOver());
  seating.entry?.leave();
  seating.moveTo(null);
  if (link.state === "replaced") link.reconnect();
  go("");
}
