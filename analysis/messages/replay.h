/* Runs a trace's calls again, with its computation as recorded and other costs of communication. */
#ifndef RAFTER_ANALYSIS_MESSAGES_REPLAY_H
#define RAFTER_ANALYSIS_MESSAGES_REPLAY_H

#include "analysis/messages/replay_rules.h"

Replayed replay(const Trace *trace, ReplayRules rules);

/* False for a trace that lacks its calls, or so many ends of messages that a replay would miss its waits. */
bool replay_is_possible(const Trace *trace);

#endif
