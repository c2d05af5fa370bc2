#include "core/project/project_file.h"

#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/project/project_json.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>

#include <filesystem>

namespace loewner {
namespace {

/// The canonical path of the directory that holds the file, or that a write to `path` would create it in.
QDir resolveProjectDirectory(const std::string& path) {
    constexpr int maxLinkCount = 40;
    std::error_code error;
    std::filesystem::path filePath = std::filesystem::absolute(path, error);
    for (int count = 0; count < maxLinkCount && std::filesystem::is_symlink(filePath, error); ++count) {
        filePath = filePath.parent_path() / std::filesystem::read_symlink(filePath, error);
    }
    return QString::fromStdString(std::filesystem::weakly_canonical(filePath.parent_path(), error).string());
}

/// Resolves only the links that lead to `projectDirectory` or to one of its ancestors. Any other link, such
/// as a subdirectory that points to another disk, stays in the path.
std::string makeRelativeDataPath(const std::string& dataPath, const QDir& projectDirectory) {
    const QString absolutePath = getFileInfo(dataPath).absoluteFilePath();
    for (qsizetype length = absolutePath.size(); length > 0;
         length = absolutePath.lastIndexOf('/', length - 1)) {
        const QString prefix = QFileInfo(absolutePath.first(length)).canonicalFilePath();
        if (!prefix.isEmpty() && (projectDirectory.path() + '/').startsWith(prefix + '/')) {
            return projectDirectory.relativeFilePath(prefix + absolutePath.sliced(length)).toStdString();
        }
    }
    return projectDirectory.relativeFilePath(absolutePath).toStdString();
}

} // namespace

std::string computeProjectFileHash(const std::string& path) {
    QFile file(QString::fromStdString(path));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool isReadable =
        getFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return isReadable ? hash.result().toHex().toStdString() : "";
}

Project readProject(const std::string& path) {
    const std::string text = InputFile(path).readText();
    const QDir directory = resolveProjectDirectory(path);
    try {
        return transformPaths(
            deserializeProject(json::parseDocument(text)), [&](const std::string& dataPath) {
                return QDir::cleanPath(directory.filePath(QString::fromStdString(dataPath))).toStdString();
            });
    } catch (const Error& error) {
        throw Error("Cannot open {}. {}", path, error.what());
    }
}

void writeProject(const Project& project, const std::string& path, const ProjectOrigin& origin) {
    const QDir directory = resolveProjectDirectory(path);
    QJsonObject document =
        serializeProject(transformPaths(updateFileHashes(project), [&](const std::string& dataPath) {
            return makeRelativeDataPath(dataPath, directory);
        }));
    if (!origin.path.empty()) {
        document["origin"] =
            QJsonObject{{"path", json::toJson(origin.path)}, {"hash", json::toJson(origin.contentHash)}};
    }
    writeFile(path, QJsonDocument(document).toJson().toStdString());
}

ProjectOrigin readProjectOrigin(const std::string& recoveryPath) {
    const json::Reader origin = json::parseDocument(InputFile(recoveryPath).readText())["origin"];
    return origin.isPresent() ? ProjectOrigin{origin["path"].getString(), origin["hash"].getString()}
                              : ProjectOrigin();
}

std::vector<Project> loadBuiltInLessons() {
    std::vector<Project> lessons;
    for (const QString& fileName : QDir(":/lessons").entryList(QDir::Files, QDir::Name)) {
        lessons.push_back(deserializeProject(json::readResource("lessons/" + fileName.toStdString())));
    }
    return lessons;
}

} // namespace loewner
