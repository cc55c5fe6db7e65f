// What each launch does is decided on the device, from the record of the launch before, so the
// host enqueues the same launches throughout and only looks in now and then.
//
// Discharging alternates with searches. A launch is reckoned to cost the tiles that it visits plus
// launch_cost, and discharging goes on for discharge_share eighths of what the last search cost,
// and up to MOST_GROWTH times that as searches keep finding more to do.
// Only a complete search that meets no excess ends the solve.

enum { PHASE_START, PHASE_DISCHARGE, PHASE_SURVEY, PHASE_SEARCH, PHASE_DONE };

#define LAST_TURN (TILINGS - 1)
#define NO_FAULT 0xffffffffu
#define MOST_COST (1u << 24)
#define MOST_GROWTH 3u

typedef struct {
  uint launch_cost, first_budget, discharge_share;
} Policy;

typedef struct {
  uint phase;
  uint launches, searches;  // In the whole solve.
  uint age, cost, budget;   // Of this discharge or search.
  uint calm;                // Launches in a row that left nothing to do.
  uint met_excess;
} Plan;

// What a launch's groups report.
typedef struct {
  uint visits, changed, cut_short, met_excess;
} Report;

// Shared with the host.
typedef struct {
  uint fault;  // The first value refused, as 16 times its pixel plus its plane.
  uint done, launches, searches;
  uint energy[2], cheaper_terminals[2];
} Summary;

// A launch reads the plan and report of the turn before, writes its own and clears the next report.
typedef struct {
  Summary summary;
  Plan plans[TILINGS];
  Report reports[TILINGS];
} Status;

// Field by field: Intel's compiler would keep a zeroed struct in memory.
INLINE void clear_report(GLOBAL Report* report) {
  report->visits = report->changed = report->cut_short = report->met_excess = 0;
}

// With no budget, the solve starts with a search.
INLINE void clear_status(GLOBAL Status* status, uint budget) {
  GLOBAL Plan* plan = &status->plans[LAST_TURN];
  plan->phase = PHASE_START;
  plan->budget = budget;
  plan->launches = plan->searches = plan->age = plan->cost = plan->calm = plan->met_excess = 0;
  clear_report(&status->reports[LAST_TURN]);
  clear_report(&status->reports[0]);
  status->summary.energy[0] = status->summary.cheaper_terminals[0] = 0;
  status->summary.energy[1] = status->summary.cheaper_terminals[1] = 0;
}

INLINE Plan begin_phase(Plan plan, uint phase) {
  plan.phase = phase;
  plan.searches += phase == PHASE_SURVEY ? 1 : 0;
  plan.age = plan.cost = plan.calm = plan.met_excess = 0;
  return plan;
}

INLINE Plan after_discharge(Plan plan, Report report) {
  plan.calm = report.changed ? 0 : plan.calm + 1;
  const bool spent = plan.age >= TILINGS && plan.cost >= plan.budget;
  return spent || plan.calm == TILINGS ? begin_phase(plan, PHASE_SURVEY) : plan;
}

INLINE Plan after_search(Plan plan, Report report, Policy policy) {
  plan.phase = PHASE_SEARCH;
  plan.met_excess |= report.met_excess;
  plan.calm = report.cut_short ? 0 : report.changed ? 1 : plan.calm + 1;
  // Any two tilings hold every upright edge between them; the diagonals need all three.
  if (plan.calm < (AXES == 4 ? TILINGS : 2)) return plan;
  plan.budget = plan.cost * min(plan.searches, MOST_GROWTH) * policy.discharge_share / 8;
  return begin_phase(plan, plan.met_excess ? PHASE_DISCHARGE : PHASE_DONE);
}

INLINE Plan plan_after(GLOBAL const Status* status, int turn, Policy policy) {
  Plan plan = status->plans[turn];
  const Report report = status->reports[turn];
  if (status->summary.fault != NO_FAULT) plan.phase = PHASE_DONE;
  if (plan.phase == PHASE_DONE) return plan;
  if (plan.phase == PHASE_START)
    return begin_phase(plan, plan.budget > 0 ? PHASE_DISCHARGE : PHASE_SURVEY);
  ++plan.launches;
  ++plan.age;
  plan.cost = min(plan.cost + policy.launch_cost + report.visits, MOST_COST);
  return plan.phase == PHASE_DISCHARGE ? after_discharge(plan, report)
                                       : after_search(plan, report, policy);
}
