#pragma once

// The identifiers of the views, and the settings through which one view passes words to another.

#include "core/base/parameter_values.h"

namespace loewner {

enum class ViewId { Hierarchy, Word, Compare, Sentences, Rank, Evaluate, InlineModel, ModelConfigPanel };

/// The view's key in project files.
std::string getViewKey(ViewId view);
std::optional<ViewId> findViewId(std::string_view key);

/// Shared by all views.
struct WordSettings {
    std::string word;

    static const ParameterSchema<WordSettings>& getSchema();
};

/// Compare and Sentences each have a pair.
struct PhraseSettings {
    std::string premise;
    std::string conclusion;

    static const ParameterSchema<PhraseSettings>& getSchema();
};

/// The defaults of WordSettings and PhraseSettings. Those for an inline model use only the pet example's
/// words.
ParameterValues getDefaultViewSettings(ViewId view, bool isInlineModel);

/// An assignment to one view setting. Empty text restores the default.
struct SettingChange {
    SettingChange(const ParameterDescriptor& descriptor, std::string unparsedText)
        : name(descriptor.name), text(std::move(unparsedText)) {}

    template <typename Parameters, typename Value>
    SettingChange(Value Parameters::* member, const std::type_identity_t<Value>& value)
        : SettingChange(getDescriptor(member), ParameterCodec<Value>::format(value, getDescriptor(member))) {}

    std::string name;
    std::string text;
};

using SettingChanges = std::vector<SettingChange>;

} // namespace loewner
