#include "ui/shell/data_menu.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/catalogue/catalogue.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/model_loader.h"
#include "ui/services/notifier.h"
#include "ui/shell/download_dialog.h"
#include "ui/widgets/widget_factory.h"

#include <QFileDialog>
#include <QInputDialog>

#include <format>

namespace loewner {
namespace {

/// Returns at once. `onSelected` receives an index into `items`, unless the user cancels.
void promptForListItem(QWidget* window, const std::string& question, const std::vector<std::string>& items,
                       const std::function<void(std::size_t index)>& onSelected) {
    QStringList texts;
    for (const std::string& item : items) {
        texts.append(toQString(item));
    }
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Load data");
    // The label is rich text, and the question contains a file name.
    dialog->setLabelText(formatTooltip(question));
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(texts);
    dialog->setTextValue(texts.value(0));
    QObject::connect(dialog, &QInputDialog::textValueSelected, window, [=](const QString& text) {
        if (const qsizetype index = texts.indexOf(text); index >= 0) {
            onSelected(index);
        }
    });
    dialog->open();
}

/// Empty unless `path` is an archive with several data files. Throws an Error if it cannot be opened.
std::vector<std::string> findAmbiguousArchiveMembers(const std::string& path, const TaskContext& context) {
    try {
        const InputFile file(path, context);
        return {};
    } catch (const AmbiguousArchiveError& error) {
        return error.memberNames;
    }
}

} // namespace

DataMenu::DataMenu(const Document& document, ModelLoader& modelLoader, JobRunner& jobRunner,
                   Notifier& notifier, QWidget* window)
    : QMenu("&Data", window), document_(document), modelLoader_(modelLoader), jobRunner_(jobRunner),
      notifier_(notifier), inspectionJob_(jobRunner) {
    for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
        addLoadActions(format);
    }
    QMenu* removalMenu = addMenu("&Stop using");
    connect(this, &QMenu::aboutToShow, this, [this, removalMenu] { updateRemovalMenu(*removalMenu); });
    addSeparator();
    addAction("&Default: WordNet with definition vectors", this,
              [this] { modelLoader_.switchModelConfig("Use the default model configuration", {}); });
    addAction("The &pet example", &modelLoader, &ModelLoader::switchToPetExample);
    addSeparator();
    addAction("&Get data…", this, &DataMenu::showDownloadDialog);
    addAction("Clear the cache", this, [this] {
        const std::uint64_t freedMegabytes = clearCache() >> 20;
        notifier_.postMessage(
            toQString(std::format("Freed {} MB in {}.", freedMegabytes, getCacheDirectory())));
    });
}

void DataMenu::detectAndLoadFile(const std::string& path) {
    inspectionJob_.startJob(
        [this, path](const JobContext& context) {
            context.postToGuiThread([this, path, formats = detectInputFormats(path, context)] {
                selectFormatAndLoadFile(formats, path);
            });
        },
        notifier_.createFailureHandler());
}

void DataMenu::addLoadActions(const InputFormatPtr& format) {
    const QString title = toQString(format->title);
    const auto loadSelectedPath = [this, format](const QString& path) {
        if (!path.isEmpty()) {
            loadFile(format, path.toStdString());
        }
    };
    if (format->isMultiFile || format->acceptsDirectory) {
        addAction(title + " directory…", this,
                  [=, this] { loadSelectedPath(QFileDialog::getExistingDirectory(parentWidget(), title)); });
    }
    addAction("&" + title + (format->isMultiFile ? " archive…" : "…"), this, [=, this] {
        loadSelectedPath(QFileDialog::getOpenFileName(parentWidget(), title, toQString(getDataDirectory())));
    });
}

void DataMenu::updateRemovalMenu(QMenu& menu) {
    menu.clear();
    for (const ModelInput& input : document_.getWorkspace().modelConfig.inputPaths.getInputs()) {
        const std::string fileName = getFileName(input.path);
        menu.addAction(escapeMnemonics(fileName), this, [this, fileName, format = input.format] {
            modelLoader_.switchModelConfig("Stop using " + toQString(fileName),
                                           setInputFile(document_.getWorkspace().modelConfig, *format, ""));
        });
    }
    menu.setEnabled(!menu.isEmpty());
}

void DataMenu::showDownloadDialog() {
    auto* dialog = new DownloadDialog(jobRunner_, getCatalogue(), getDataDirectory(), parentWidget());
    connect(dialog, &DownloadDialog::loadRequested, this, &DataMenu::detectAndLoadFile);
    connect(dialog, &DownloadDialog::downloadFinished, &modelLoader_,
            &ModelLoader::notifyDataDirectoryChanged);
    dialog->show();
}

void DataMenu::selectFormatAndLoadFile(const std::vector<InputFormatPtr>& formats, const std::string& path) {
    if (formats.size() == 1) {
        loadFile(formats.front(), path);
        return;
    }
    std::vector<std::string> titles;
    titles.reserve(formats.size());
    for (const InputFormatPtr& format : formats) {
        titles.push_back(format->title);
    }
    promptForListItem(parentWidget(), std::format("Select the format of {}:", getFileName(path)), titles,
                      [=, this](std::size_t index) { loadFile(formats[index], path); });
}

void DataMenu::loadFile(const InputFormatPtr& format, const std::string& path) {
    const auto onInspected = [=, this](const std::vector<std::string>& memberNames) {
        if (memberNames.empty()) {
            switchInputFile(*format, path);
            return;
        }
        promptForListItem(
            parentWidget(), std::format("Select a file in {}:", getFileName(path)), memberNames,
            [=, this](std::size_t index) { switchInputFile(*format, path + "/" + memberNames[index]); });
    };
    inspectionJob_.startJob(
        [=](const JobContext& context) {
            const auto memberNames = format->isMultiFile || format->acceptsDirectory
                                         ? std::vector<std::string>()
                                         : findAmbiguousArchiveMembers(path, context);
            context.postToGuiThread([onInspected, memberNames] { onInspected(memberNames); });
        },
        notifier_.createFailureHandler());
}

void DataMenu::switchInputFile(const InputFormat& format, const std::string& path) {
    modelLoader_.switchModelConfig("Load " + toQString(getFileName(path)),
                                   setInputFile(document_.getWorkspace().modelConfig, format, path));
}

} // namespace loewner
