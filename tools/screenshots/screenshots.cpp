// Captures the manual's screenshots from the real window. Usage: loewner_screenshots DIRECTORY

#include "tests/gui_support/window_driver.h"

#include <QApplication>
#include <QDialog>

#include <iostream>
#include <print>

namespace loewner {
namespace {

void captureScreenshots(const std::string& outputDirectory) {
    // Fills the cache, so that the window does not start on its placeholder model.
    getDefaultModel();
    WindowDriver driver;
    const auto captureWidget = [&](const std::string& name, QWidget* widget = nullptr) {
        constexpr int animationMs = 500;
        QTest::qWait(animationMs);
        const std::string path = std::format("{}/{}.png", outputDirectory, name);
        if (!(widget ? widget : driver.window.get())->grab().save(QString::fromStdString(path))) {
            throw Error("Cannot write {}.", path);
        }
        std::println("{}", path);
    };

    driver.enterText("Search", "fish");
    driver.enterText("Search", "whale");
    driver.enterText("Word", "whale.n.02");
    captureWidget("hierarchy");

    driver.clickControl("Word");
    captureWidget("word");

    driver.enterText("Search", "is a whale a fish?");
    driver.clickControl("Ellipses");
    captureWidget("compare");

    driver.triggerAction("Export the figure");
    driver.clickControl("One column");
    captureWidget("export", driver.window->findChild<QDialog*>());
    driver.clickControl("Close");

    driver.clickControl("Sentences");
    captureWidget("sentences");

    driver.clickControl("Evaluate");
    captureWidget("evaluate");
}

} // namespace
} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    try {
        if (argc != 2) {
            throw Error("Usage: loewner_screenshots DIRECTORY");
        }
        const TemporaryDirectory home;
        setXdgDirectories(home);
        const QApplication application(argc, argv);
        captureScreenshots(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
