#include "app/command.h"
#include "app/terminal.h"
#include "core/report/members_report.h"
#include "core/syntax/parser.h"

namespace loewner {
namespace {

void runMembersCommand(Invocation& invocation) {
    const auto options = invocation.parameters.parse<MemberOptions>();
    requireFirstPower(options.composition, "A list of members");
    const ModelPtr model = invocation.loadModel();
    const MemberList list = findMembers(*model, parsePhrase(*model, invocation.arguments[0]), options, {},
                                        createTerminalContext());
    if (invocation.isJsonRequested()) {
        printJson(membersToJson(list));
    } else if (list.members.empty()) {
        printOutput(formatMembersSummary(list) + "\n");
    } else {
        printOutput(std::format("{}, by {}\n\n{}", formatMembersHeading(list), list.formula,
                                formatTableAsText(buildMembersTable(list))));
    }
}

} // namespace

Command createMembersCommand() {
    return {.name = "members",
            .arguments = {"PHRASE", 1, 1},
            .summary = "List what a phrase denotes: its instances by weight",
            .getDescriptors = getDescriptors<MemberOptions>,
            .run = runMembersCommand};
}

} // namespace loewner
