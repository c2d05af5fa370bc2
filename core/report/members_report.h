#pragma once

#include "core/analysis/members.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// "Instances of “animal”", "Plausible alternatives to “dog”", or why the list is empty.
std::string formatMembersHeading(const MemberList& list);

/// The heading and the members' names in one line: "Instances of “animal”: snake, viper, cobra."
std::string formatMembersSummary(const MemberList& list);

ResultTable buildMembersTable(const MemberList& list);
/// A row for each step of both phrases. `steps` is indexed by Direction.
ResultTable buildStepMembersTable(const std::array<Phrase, 2>& phrases,
                                  const std::array<std::vector<MemberList>, 2>& steps);
QJsonObject membersToJson(const MemberList& list);

} // namespace loewner
