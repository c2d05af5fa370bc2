#pragma once

#include "core/base/error.h"
#include "core/base/parameter_values.h"

#include <QString>

namespace loewner {

/// A view setting, identified by a member of a parameter struct: `&RankOptions::excludesListed`.
struct Setting {
    template <typename Parameters, typename Value>
    Setting(Value Parameters::* member)
        : descriptor(&getDescriptor(member)), label(QString::fromStdString(descriptor->label)) {}

    /// Overrides the descriptor's label, for a page on which the setting has a more specific meaning.
    template <typename Parameters, typename Value>
    Setting(Value Parameters::* member, QString label)
        : descriptor(&getDescriptor(member)), label(std::move(label)) {}

    const ParameterDescriptor* descriptor;
    /// The control's object name and accessible name.
    QString label;
};

/// The descriptor's choices, with the default value moved to the front.
std::vector<ParameterChoice> getChoicesWithDefaultFirst(const Setting& setting);

/// Returns the member's default if its stored text is invalid, and is therefore safe on the GUI thread.
template <typename Parameters, typename Value>
Value parseSettingOrDefault(const ParameterValues& settings, Value Parameters::* member) {
    try {
        return settings.get(member);
    } catch (const UsageError&) {
        return Parameters{}.*member;
    }
}

/// The setting of every view that has pages.
struct PageSettings {
    /// Empty or unknown selects the first page.
    std::string pageKey;

    static const ParameterSchema<PageSettings>& getSchema();
};

} // namespace loewner
