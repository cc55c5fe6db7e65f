#pragma once

namespace bifovea::bench {

/// The devices' colours are told apart with any kind of colour blindness, and their lines by
/// dashes.
inline constexpr const char* report_style = R"css(
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5b6675; --rule: #d9dee5; --page: #f6f7f9;
  --card: #fff; --bad: #b3261e; --good: #1a7340; --link: #14609b; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ee; --soft: #9aa5b4; --rule: #39424f; --page: #14181e; --card: #1d232b;
    --bad: #ff8a80; --good: #6fd39b; --link: #7dbcf0; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 78rem; padding: 1.5rem 1rem 3rem; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2.2rem 0 .3rem; font-size: 1.2rem; }
p { margin: .3rem 0 .8rem; max-width: 52rem; color: var(--soft); }
small { color: var(--soft); font-weight: 400; }
.bad { color: var(--bad); font-weight: 600; }
.good { color: var(--good); font-weight: 600; }
.d0 { --c: #1f83c9; } .d1 { --c: #e69f00; --dash: 6 4; } .d2 { --c: #009e73; }
.d3 { --c: #cc79a7; --dash: 2 3; } .d4 { --c: #d55e00; } .d5 { --c: #56b4e9; --dash: 6 4; }
.d6 { --c: #8a8f98; } .d7 { --c: #9a6fe0; --dash: 2 3; }
.device::before { content: ""; display: inline-block; width: .7em; height: .7em; margin-right: .4em;
  border-radius: 50%; background: var(--c); }
p .device { display: inline-block; margin-right: 1.2em; color: var(--ink); }
.cards { display: grid; gap: .7rem;
  grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); }
figure, .scroll { margin: 0; min-width: 0; background: var(--card); border: 1px solid var(--rule);
  border-radius: 6px; }
figure { padding: .6rem .8rem; }
figcaption { margin-bottom: .3rem; font-weight: 600; }
dl { display: grid; grid-template-columns: 5.8rem 1fr; gap: .1rem .6rem; margin: 0;
  font-size: .87rem; }
.terms { grid-template-columns: 8rem 1fr; gap: .4rem .6rem; max-width: 52rem; }
dt { color: var(--soft); }
dd { margin: 0; min-width: 0; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-top: 1rem; font-size: .87rem; }
a { color: var(--link); }
.tiles { display: grid; gap: .7rem; margin-bottom: .7rem;
  grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); }
.tile figcaption { margin: 0; color: var(--soft); font-size: .87rem; font-weight: 400; }
.tile strong { font-size: 1.2rem; }
.tile p, .tile ul, .notes { margin: .2rem 0 0; color: var(--soft); font-size: .85rem; }
.tile ul, .notes { padding-left: 1.1rem; }
.tile .bad { color: var(--bad); }
.tile ul { max-height: 9rem; overflow-y: auto; font-weight: 400; }
.wide { grid-template-columns: repeat(auto-fill, minmax(min(32rem, 100%), 1fr)); }
.row { display: grid; grid-template-columns: 11rem 1fr 4.6rem; gap: 0 1rem; align-items: center;
  font-size: .85rem; }
.matchups .row { grid-template-columns: minmax(0, 27rem) 1fr 6.5rem; }
.who { padding: .15rem 0; line-height: 1.2; }
.who > small:last-child { display: block; }
.time { text-align: right; white-space: nowrap; }
.win { --c: var(--good); } .loss { --c: var(--bad); } .tie { --c: var(--soft); }
.loss .time { color: var(--bad); font-weight: 600; }
.bar { height: .8rem; min-width: 1px; margin-top: -.4rem; background: var(--c); }
.track { position: relative; align-self: stretch; min-height: 1.35rem;
  border-right: 1px solid var(--rule);
  background: linear-gradient(90deg, var(--rule) 1px, transparent 1px) 0 0 /
    calc(100% / var(--steps)) 100%; }
.track i { position: absolute; top: 50%; }
.dot, .ring { width: 10px; height: 10px; margin: -5px; border: 1.5px solid var(--c);
  border-radius: 50%; }
.dot { background: var(--c); }
.spread { height: 4px; margin-top: -2px; background: var(--c); opacity: .55; }
.axis { grid-column: 2; display: flex; justify-content: space-between; color: var(--soft);
  font-size: .72rem; }
.axis span { display: flex; justify-content: center; width: 0; white-space: nowrap; }
.gap, .energy, .share { display: inline-block; }
.gap { min-width: 3.9rem; } .energy { min-width: 4.2rem; } .share { min-width: 2.8rem; }
.line { display: block; white-space: normal; }
.meter { display: inline-flex; width: 9rem; height: .65rem; overflow: hidden;
  background: var(--rule); }
.meter i { flex: none; background: var(--c); }
.meter .launch { opacity: .45; }
svg { display: block; width: 100%; }
svg text { fill: var(--soft); font-size: 9.5px; text-anchor: middle; }
svg .y { text-anchor: end; dominant-baseline: middle; }
.grid { stroke: var(--rule); fill: none; }
polyline { fill: none; stroke: var(--c); stroke-width: 2; stroke-dasharray: var(--dash, none); }
circle { fill: var(--c); }
summary { cursor: pointer; }
section > details { margin: .5rem 0; }
details > figure { margin-top: .4rem; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .82rem; overflow-wrap: normal; }
th, td { padding: .2rem .45rem; text-align: right; vertical-align: top; white-space: nowrap; }
thead th { color: var(--soft); font-weight: 500; white-space: normal; vertical-align: bottom; }
.lined tr + tr, tbody { border-top: 1px solid var(--rule); }
tr > :first-child, #figures tr > :nth-child(2) { text-align: left; }
#kernels .cards { gap: .1rem .7rem; }
#kernels .cards > * { min-width: 0; }
#kernels tbody { border: 0; }
.lined table { font-size: .87rem; }
.lined td:first-child { min-width: 9rem; white-space: normal; }
@media (max-width: 52rem) {
  .row, .matchups .row { grid-template-columns: 1fr 5.6rem; gap: 0 .9rem; }
  .who { grid-column: 1 / -1; }
  .track, .axis { grid-column: 1; min-height: 1rem; margin-left: .7rem; }
  .gap, .energy { min-width: 0; }
  .energy { display: block; }
  .meter { width: 3rem; }
}
)css";

}  // namespace bifovea::bench
