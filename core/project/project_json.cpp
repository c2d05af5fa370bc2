#include "core/project/project_json.h"

#include "core/base/error.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr auto projectFormatName = "loewner-project";
constexpr int latestProjectFormatVersion = 2;
/// The settings of a model configuration that have no effect in version 1.
constexpr std::array version2ModelKeys{"corpus", "corpus-pairs", "extend", "language", "link"};
/// In a project file this parameter is an object, where on the command line it is a string.
constexpr auto inlineModelKey = "sandbox";

template <typename Element>
QJsonArray serializeElements(const std::vector<Element>& elements,
                             QJsonObject (*serializeElement)(const Element&)) {
    QJsonArray array;
    std::ranges::transform(elements, std::back_inserter(array), serializeElement);
    return array;
}

QJsonObject serializeModelConfig(const ModelConfig& config, const ParameterValues& unknownParameters) {
    QJsonObject object = json::toJson(unknownParameters.merge(ParameterValues::serialize(config)));
    if (object.contains(inlineModelKey)) {
        object[inlineModelKey] = config.inlineModel->toJson();
    }
    return object;
}

ModelConfig deserializeModelConfig(const json::Reader& object) {
    auto config = json::getParameterValues(object.omitMember(inlineModelKey)).parse<ModelConfig>();
    if (object[inlineModelKey].isPresent()) {
        config.inlineModel = InlineModel::fromJson(object[inlineModelKey]);
    }
    return config;
}

ParameterValues deserializeUnknownModelParameters(const json::Reader& object) {
    ParameterValues parameters = json::getParameterValues(object.omitMember(inlineModelKey));
    for (const ParameterDescriptor* descriptor : getDescriptors<ModelConfig>()) {
        parameters.setText(descriptor->name, "");
    }
    return parameters;
}

QJsonObject serializePinnedWord(const PinnedWord& word) {
    return {{"word", json::toJson(word.text)}, {"colour", word.colorIndex}};
}

PinnedWord deserializePinnedWord(const json::Reader& object) {
    constexpr double maxColorIndex = 1e6;
    return {.text = object["word"].getString(),
            .colorIndex = static_cast<int>(std::clamp(object["colour"].getNumber(), 0.0, maxColorIndex))};
}

QJsonObject serializeWorkspace(const WorkspaceState& workspace) {
    QJsonObject settingsByView;
    for (const auto& [view, settings] : workspace.viewSettings) {
        settingsByView[QString::fromStdString(view)] = json::toJson(settings);
    }
    return {{"recipe", serializeModelConfig(workspace.modelConfig, workspace.unknownModelParameters)},
            {"shelf", serializeElements(workspace.pinnedWords, serializePinnedWord)},
            {"view", json::toJson(workspace.activeView)},
            {"states", settingsByView}};
}

WorkspaceState deserializeWorkspace(const json::Reader& object) {
    WorkspaceState workspace{.modelConfig = deserializeModelConfig(object["recipe"]),
                             .pinnedWords = object["shelf"].readElements(deserializePinnedWord),
                             .activeView = object["view"].getString(),
                             .viewSettings = {},
                             .unknownModelParameters = deserializeUnknownModelParameters(object["recipe"])};
    for (const auto& [view, settings] : object["states"].getMembers()) {
        workspace.viewSettings[view] = json::getParameterValues(settings);
    }
    return workspace;
}

QJsonObject serializeFigureSpec(const FigureSpec& spec) {
    return {{"kind", json::toJson(spec.kind)},
            {"arguments", json::toJson(spec.arguments)},
            {"options", json::toJson(spec.parameters)},
            {"recipe", serializeModelConfig(spec.modelConfig, spec.unknownModelParameters)}};
}

FigureSpec deserializeFigureSpec(const json::Reader& object) {
    return {.kind = object["kind"].getString(),
            .arguments = object["arguments"].getStrings(),
            .parameters = json::getParameterValues(object["options"]),
            .modelConfig = deserializeModelConfig(object["recipe"]),
            .unknownModelParameters = deserializeUnknownModelParameters(object["recipe"])};
}

QJsonObject serializeSavedFigure(const SavedFigure& figure) {
    return {{"name", json::toJson(figure.name)},
            {"panels", serializeElements(figure.panels, serializeFigureSpec)},
            {"page", json::toJson(figure.pageParameters)}};
}

SavedFigure deserializeSavedFigure(const json::Reader& object) {
    SavedFigure figure{.name = object["name"].getString(),
                       .panels = object["panels"].readElements(deserializeFigureSpec),
                       .pageParameters = json::getParameterValues(object["page"])};
    // The name is appended to the output directory, and must not escape it.
    if (figure.name.find_first_of("/\\:") != std::string::npos) {
        object["name"].throwError(
            std::format("expected a file name without a directory, found “{}”", figure.name));
    }
    if (figure.panels.empty()) {
        object["panels"].throwError("expected at least one panel, found none");
    }
    return figure;
}

QJsonObject serializeLessonStep(const LessonStep& step) {
    return {{"title", json::toJson(step.title)},
            {"text", json::toJson(step.text)},
            {"formula", json::toJson(step.formula)},
            {"try", json::toJson(step.exercise)},
            {"scene", serializeWorkspace(step.workspace)},
            {"figures", serializeElements(step.figures, serializeFigureSpec)}};
}

LessonStep deserializeLessonStep(const json::Reader& object) {
    return {.title = object["title"].getString(),
            .text = object["text"].getString(),
            .formula = object["formula"].getString(),
            .exercise = object["try"].getString(),
            .workspace = deserializeWorkspace(object["scene"]),
            .figures = object["figures"].readElements(deserializeFigureSpec)};
}

using SettingsTransform = std::function<void(const QString& parentKey, QJsonObject& object)>;

/// Applies `transform` to every object in `value`.
QJsonValue transformJsonObjects(const QString& key, const QJsonValue& value,
                                const SettingsTransform& transform) {
    if (value.isArray()) {
        QJsonArray array = value.toArray();
        for (QJsonValueRef element : array) {
            element = transformJsonObjects(key, element, transform);
        }
        return array;
    }
    if (!value.isObject()) {
        return value;
    }
    QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        member.value() = transformJsonObjects(member.key(), member.value(), transform);
    }
    transform(key, object);
    return object;
}

QJsonValue migrateFromVersion1(const QJsonValue& document) {
    return transformJsonObjects("", document, [](const QString& parentKey, QJsonObject& object) {
        if (parentKey == "recipe") {
            for (const char* key : version2ModelKeys) {
                object.remove(key);
            }
        }
    });
}

/// The lowest version whose readers compute the same results.
int findRequiredVersion(const QJsonObject& document) {
    int version = 1;
    transformJsonObjects("", document, [&](const QString& parentKey, const QJsonObject& object) {
        const auto hasKey = [&](const char* key) { return object.contains(key); };
        if (parentKey == "recipe" ? std::ranges::any_of(version2ModelKeys, hasKey)
                                  : parentKey != "files" && hasKey("power")) {
            version = 2;
        }
    });
    return version;
}

Project deserializeLatestVersion(const json::Reader& document) {
    const ParameterValues hashes = json::getParameterValues(document["files"]);
    return {.title = document["title"].getString(),
            .workspace = deserializeWorkspace(document["scene"]),
            .figures = document["figures"].readElements(deserializeSavedFigure),
            .steps = document["steps"].readElements(deserializeLessonStep),
            .fileHashes = {hashes.getEntries().begin(), hashes.getEntries().end()}};
}

} // namespace

Project deserializeProject(const json::Reader& document) {
    if (document.getValue()["format"] != projectFormatName) {
        throw Error("It is not a Loewner project.");
    }
    const double version = document["version"].getNumber();
    if (version == 1) {
        return deserializeLatestVersion(json::Reader(migrateFromVersion1(document.getValue())));
    }
    if (version != latestProjectFormatVersion) {
        throw Error("It has format version {}, and this Loewner reads versions 1 to {}. Use a newer Loewner.",
                    version, latestProjectFormatVersion);
    }
    return deserializeLatestVersion(document);
}

QJsonObject serializeProject(const Project& project) {
    QJsonObject hashes;
    for (const auto& [path, hash] : project.fileHashes) {
        hashes[QString::fromStdString(path)] = json::toJson(hash);
    }
    QJsonObject document{{"format", projectFormatName},
                         {"title", json::toJson(project.title)},
                         {"scene", serializeWorkspace(project.workspace)},
                         {"figures", serializeElements(project.figures, serializeSavedFigure)},
                         {"steps", serializeElements(project.steps, serializeLessonStep)},
                         {"files", hashes}};
    document["version"] = findRequiredVersion(document);
    return document;
}

} // namespace loewner
