#include "core/project/workspace_state.h"

#include <algorithm>
#include <array>

namespace loewner {
namespace {

/// Part of the project-file format.
constexpr std::array<std::string_view, 2> sharedSettingNames{"word", "scale"};

} // namespace

std::map<std::string, ParameterValues> WorkspaceState::createInitialViewSettings() {
    ParameterValues settings;
    settings.setText("compose", "restrict");
    return {{"sentences", settings}};
}

ParameterValues WorkspaceState::getViewSettings(const std::string& view) const {
    const auto getStoredSettings = [&](const std::string& key) {
        const auto entry = viewSettings.find(key);
        return entry == viewSettings.end() ? ParameterValues() : entry->second;
    };
    return getStoredSettings(sharedSettingsKey).merge(getStoredSettings(view));
}

void WorkspaceState::setViewSetting(const std::string& view, const std::string& name,
                                    const std::string& text) {
    viewSettings[std::ranges::contains(sharedSettingNames, name) ? sharedSettingsKey : view].setText(name,
                                                                                                     text);
    std::erase_if(viewSettings, [](const auto& entry) { return entry.second.getEntries().empty(); });
}

void WorkspaceState::setViewSettings(const std::string& view, const ParameterValues& settings) {
    for (const auto& [name, text] : settings.getEntries()) {
        setViewSetting(view, name, text);
    }
}

} // namespace loewner
