#pragma once

#include "core/model/model_config.h"

namespace loewner {

struct PinnedWord {
    std::string text;
    /// Index into the palette. The word has this color in every view.
    int colorIndex = 0;

    bool operator==(const PinnedWord&) const = default;
};

/// The persisted state of the window.
struct WorkspaceState {
    /// The key in `viewSettings` of the settings that all views share: `word` and `scale`.
    static constexpr const char* sharedSettingsKey = "shared";

    ModelConfig modelConfig;
    std::vector<PinnedWord> pinnedWords{{"dog", 0}};
    std::string activeView = "hierarchy";
    /// By view id. Stored unparsed, so that unknown views and settings survive a save.
    std::map<std::string, ParameterValues> viewSettings = createInitialViewSettings();
    /// Entries of the stored model configuration that ModelConfig does not declare. They are written back.
    ParameterValues unknownModelParameters;

    /// A new project stores the rule `restrict` for Sentences. Without a stored rule, it is `mult`.
    static std::map<std::string, ParameterValues> createInitialViewSettings();

    /// The shared settings, overridden by those of `view`.
    ParameterValues getViewSettings(const std::string& view) const;
    /// Empty `text` removes the setting. A shared setting is stored for all views.
    void setViewSetting(const std::string& view, const std::string& name, const std::string& text);
    /// setViewSetting for each entry of `settings`.
    void setViewSettings(const std::string& view, const ParameterValues& settings);

    bool operator==(const WorkspaceState&) const = default;
};

} // namespace loewner
