#include "ui/shell/manual.h"

#include "ui/widgets/widget_factory.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace loewner {
namespace {

constexpr int manualImageWidth = 760;
constexpr int manualPageUrlRole = Qt::UserRole;

/// Adds what Qt's Markdown import lacks: heading anchors, and spacing around paragraphs and in tables.
class ManualPageBrowser : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& url) override {
        QVariant resource = QTextBrowser::loadResource(type, url);
        if (type != QTextDocument::ImageResource) {
            return resource;
        }
        const int pixelWidth = qRound(manualImageWidth * devicePixelRatioF());
        QImage image =
            QImage::fromData(resource.toByteArray()).scaledToWidth(pixelWidth, Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatioF());
        return image;
    }

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(url, type);
        document()->setDocumentMargin(16);
        applyTableFormats();
        for (QTextBlock block = document()->firstBlock().next(); block.isValid(); block = block.next()) {
            applyParagraphMargins(block);
            if (block.blockFormat().headingLevel() > 0 &&
                formatHeadingAnchor(block.text()) == url.fragment()) {
                scrollToBlock(block);
            }
        }
    }

private:
    void applyTableFormats() {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setCellPadding(5);
                format.setBorderCollapse(true);
                format.setBorderBrush(palette().mid());
                format.setTopMargin(8);
                table->setFormat(format);
            }
        }
    }

    static void applyParagraphMargins(const QTextBlock& block) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (!cursor.currentTable() && !format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setTopMargin(format.headingLevel() > 0 ? 20 : 8);
            format.setBottomMargin(8);
            cursor.setBlockFormat(format);
        }
    }

    void scrollToBlock(const QTextBlock& block) {
        // Qt sets the scroll range only after the whole page is laid out.
        const QAbstractTextDocumentLayout* documentLayout = document()->documentLayout();
        verticalScrollBar()->setMaximum(qRound(documentLayout->documentSize().height()) -
                                        viewport()->height());
        verticalScrollBar()->setValue(qRound(documentLayout->blockBoundingRect(block).top()));
    }
};

/// The table in README.md provides the titles and their order.
QListWidget* createManualPageList() {
    auto* pageList = new QListWidget;
    pageList->setObjectName("Pages");
    pageList->setAccessibleName("Pages");
    pageList->setFixedWidth(160);
    QFile readme(":/README.md");
    const QString readmeText = readme.open(QIODevice::ReadOnly) ? QString::fromUtf8(readme.readAll()) : "";
    const QRegularExpression tableRowPattern(R"(\| \[(.+)\]\((docs/.+\.md)\))");
    for (const QRegularExpressionMatch& match : tableRowPattern.globalMatch(readmeText)) {
        auto* item = new QListWidgetItem(match.captured(1), pageList);
        item->setData(manualPageUrlRole, QUrl("qrc:/" + match.captured(2)));
    }
    return pageList;
}

} // namespace

QString formatHeadingAnchor(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

QDialog* createManualDialog(QWidget* window) {
    QListWidget* pageList = createManualPageList();
    auto* browser = new ManualPageBrowser;
    browser->setObjectName("Page");
    browser->setOpenExternalLinks(true);
    QObject::connect(pageList, &QListWidget::currentItemChanged, browser,
                     [browser](const QListWidgetItem* item) {
                         browser->setSource(item->data(manualPageUrlRole).toUrl());
                     });
    QObject::connect(browser, &QTextBrowser::sourceChanged, pageList, [pageList](const QUrl& url) {
        for (int row = 0; row < pageList->count(); ++row) {
            if (pageList->item(row)->data(manualPageUrlRole).toUrl().fileName() == url.fileName()) {
                const QSignalBlocker blocker(pageList);
                pageList->setCurrentRow(row);
            }
        }
    });
    pageList->setCurrentRow(0);

    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Loewner manual");
    dialog->setLayout(createRow({pageList, browser}, 10));
    dialog->resize(manualImageWidth + 250, 660);
    return dialog;
}

} // namespace loewner
