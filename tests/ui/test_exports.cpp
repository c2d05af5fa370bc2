#include "core/evaluation/dataset.h"
#include "core/report/model_report.h"
#include "tests/support/test_support.h"
#include "ui/figures/diagram_figures.h"
#include "ui/figures/export_command.h"
#include "ui/figures/figure_builder.h"
#include "ui/figures/figure_registry.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/render/figure_format.h"
#include "ui/render/text_fonts.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QXmlStreamReader>

#include <set>

namespace loewner {
namespace {

std::vector<Figure> buildTestFigures(const FigureSpec& spec) {
    return FigureBuilder(getDefaultModel()).buildFigures({&spec, 1}, {});
}

FigureSpec createPetSpec(std::string kind, std::vector<std::string> arguments,
                         ParameterValues parameters = {}) {
    return {std::move(kind), std::move(arguments), std::move(parameters), getPetModel()->getConfig()};
}

ParameterValues createZoomParameters(Range xRange, Range yRange) {
    return ParameterValues::serialize(FigureStyleOptions{.xRange = xRange, .yRange = yRange});
}

ParameterValues createLogAxisParameters() {
    return ParameterValues::serialize(SpectrumFigureOptions{.isLogarithmic = true});
}

/// The character data of an SVG document, or the parser's error message.
std::string extractSvgText(const std::string& svg) {
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    QString text;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::Characters) {
            text += reader.text();
        }
    }
    return (reader.hasError() ? reader.errorString() : text).toStdString();
}

QImage rasterizeSvg(const std::string& svg, QSize size) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(svg)).render(&painter);
    return image;
}

/// The bounding box of the saturated pixels. Axes and text are gray, so these pixels belong to the series.
QRect computeSaturatedBounds(const QImage& image) {
    QRect bounds;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor color = image.pixelColor(x, y);
            if (std::abs(color.red() - color.blue()) > 60) {
                bounds |= QRect(x, y, 1, 1);
            }
        }
    }
    return bounds;
}

} // namespace

class TestExports : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;

    /// A valid spec of this kind on the pet model.
    FigureSpec createSampleSpec(const FigureKind& kind) const {
        if (kind.argumentNames.front() == "TASK") {
            const std::string path =
                kind.name == "scatter"
                    ? directory_.writeFile("ratings", "pug,pet,9\ndog,pet,5\npet,pug,1.5\n")
                    : directory_.writeFile("labels", "pug,pet,1\ndog,pet,1\npet,pug,0\n");
            return createPetSpec(kind.name, {"pairs"}, ParameterValues().set(&DatasetOptions::path, path));
        }
        std::vector<std::string> arguments{"dog", "pet"};
        arguments.resize(kind.isVariadic ? 2 : kind.argumentNames.size());
        return createPetSpec(kind.name, arguments);
    }

private slots:
    void kindExportsToPdfSvgPngAndCsv_data() {
        QTest::addColumn<QString>("kindName");
        for (const std::string& name : FigureKind::getRegistry().getNames()) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void kindExportsToPdfSvgPngAndCsv() {
        QFETCH(const QString, kindName);
        const std::vector<Figure> figures =
            buildTestFigures(createSampleSpec(*FigureKind::getRegistry().get(kindName.toStdString())));
        const PageOptions page{
            .widthMm = 80, .heightMm = 90, .fontPoints = 7, .description = formatProvenance(*getPetModel())};

        const std::string pdfPath =
            directory_.writeFile("figure.pdf", renderFile(figures, page, "figure.pdf"));
        const std::string pdfInfo = runProcess("pdfinfo", {pdfPath}).standardOutput;
        VERIFY_HAS(pdfInfo, "227 x 255 pts");
        VERIFY_HAS(pdfInfo, "The pet example (4 dimensions)");
        VERIFY_HAS(runProcess("pdftotext", {pdfPath, "-"}).standardOutput,
                   splitText(figures[0].title, " ").back());
        // The columns are: embedded, subset, Unicode map.
        VERIFY_HAS(runProcess("pdffonts", {pdfPath}).standardOutput, "yes no  yes");
        // Only the two header lines: the PDF contains no raster image.
        QCOMPARE(splitText(runProcess("pdfimages", {"-list", pdfPath}).standardOutput, "\n").size(), 2U);

        const std::string svg = renderFile(figures, page, "figure.svg");
        VERIFY_HAS(svg, R"(<svg width="80mm" height="90mm")");
        VERIFY_HAS(extractSvgText(svg), "The pet example");
        VERIFY_HAS(svg, "<text");
        QVERIFY(!svg.contains("<image"));

        const QImage png =
            QImage::fromData(QByteArray::fromStdString(renderFile(figures, page, "figure.png")));
        QCOMPARE(png.size(), QSize(945, 1063));
        QCOMPARE(png.pixelColor(0, 0), QColor(Qt::white));
        VERIFY_HAS(png.text("Description"), "The pet example");

        QVERIFY(splitText(renderFile(figures, page, "figure.csv"), "\n").size() > 1);
    }

    void largeHeatMapIsEmbeddedLosslessly() {
        const std::string pdfPath = directory_.writeFile(
            "matrix.pdf", renderFile(buildTestFigures({"matrix", {"dog"}}), {}, "matrix.pdf"));
        VERIFY_HAS(runProcess("pdfimages", {"-list", pdfPath}).standardOutput,
                   "1200  1200  rgb     3   8  image  no");
    }

    void zoomedSvgIsClippedToTheAxes() {
        const ParameterValues zoom = createZoomParameters({1.2, 2.5}, {1, 20});
        for (const FigureSpec& spec :
             {createPetSpec("spectrum", {"pet"}, zoom),
              createPetSpec("spectrum", {"pet", "dog"}, zoom.merge(createLogAxisParameters())),
              createPetSpec("ellipses", {"dog", "pet"}, createZoomParameters({0, 3}, {-1, 1}))}) {
            std::vector<Figure> figures = buildTestFigures(spec);
            figures[0].legend.clear();
            // The raster engine applies clip paths, so its output is the reference.
            const QImage referenceImage = renderImage(figures, {.dpi = 100});
            const QRect expectedBounds = computeSaturatedBounds(referenceImage).adjusted(-4, -4, 4, 4);
            const QImage svgImage = rasterizeSvg(renderFile(figures, {}, "zoom.svg"), referenceImage.size());
            QVERIFY(expectedBounds.width() > 20);
            QVERIFY(expectedBounds.contains(computeSaturatedBounds(svgImage)));
        }
    }

    void userTextIsEscaped() {
        const std::string word = "<b>a&b_50%";
        const ModelConfig config{.inlineModel = InlineModel{{"x"}, {{word, {1}}}}};
        const std::vector<Figure> figures = buildTestFigures({"spectrum", {word}, {}, config});
        VERIFY_HAS(extractSvgText(renderFile(figures, {.description = "</desc>&"}, "figure.svg")),
                   "Spectrum of “<b>a&b 50%”");
        VERIFY_HAS(renderFile(figures, {}, "figure.tex"), R"(\textless{}b\textgreater{}a\&b 50\%)");
    }

    void invalidPageOrSuffixIsRejected() {
        const std::vector<Figure> figures = buildTestFigures(createPetSpec("spectrum", {"pet"}));
        const auto captureRenderError = [&](const PageOptions& page, const std::string& path) {
            return captureErrorMessage([&] { renderFile(figures, page, path); });
        };
        VERIFY_HAS(captureRenderError({.widthMm = 30, .fontPoints = 40}, "x.pdf"), "too small");
        VERIFY_HAS(captureRenderError({.widthMm = 2000, .dpi = 2400}, "x.png"), "at 2400 dpi is too large");
        VERIFY_HAS(captureRenderError({}, "x.jpg"), ".pdf, .svg, .png, .tex or .csv");
    }

    void invalidSpecIsRejected() {
        const auto captureBuildError = [](const FigureSpec& spec) {
            return captureErrorMessage([&] { buildTestFigures(spec); });
        };
        VERIFY_HAS(captureBuildError(createPetSpec("pie", {"dog"})), "Unknown figure “pie”");
        VERIFY_HAS(captureBuildError(createPetSpec("compare", {"dog"})),
                   "takes PHRASE PHRASE, but received 1 argument");
        VERIFY_HAS(captureBuildError(createPetSpec("matrix", {"dog", "pet"})), "received 2 arguments");
        VERIFY_HAS(captureBuildError(createPetSpec("diagram", {"dog@nonsense"})), "nonsense");
        VERIFY_HAS(
            captureBuildError(createPetSpec("spectrum", {"pet"}, createZoomParameters({3, 1}, {0, 1}))),
            "--x-range: expected LOW below HIGH");
        const ParameterValues zoomFromZero = createZoomParameters({1, 3}, {0, 1});
        QCOMPARE(captureBuildError(createPetSpec("spectrum", {"pet"}, zoomFromZero)), "no error");
        VERIFY_HAS(captureBuildError(
                       createPetSpec("spectrum", {"pet"}, zoomFromZero.merge(createLogAxisParameters()))),
                   "--y-range: expected positive bounds");
    }

    void figureDescriptorsAreUniqueAndNameTheirKinds() {
        std::map<std::string, std::string> helpByName;
        for (const ParameterDescriptor* descriptor : getFigureDescriptors()) {
            QVERIFY2(helpByName.emplace(descriptor->name, descriptor->help).second, descriptor->name.c_str());
        }
        for (const std::string_view name :
             splitText("width height dpi font-size title colours x-range y-range log plane shrink depth open "
                       "filter "
                       "target unlisted root threshold doubled step file by-relation negate fold source "
                       "with-defaults seed no-controls",
                       " ")) {
            QVERIFY2(helpByName.contains(std::string(name)), std::string(name).c_str());
        }
        QVERIFY(helpByName.at("plane").starts_with("vectors, ellipses: "));
    }

    void zoomStaysValidUnlessTheAxesChange() {
        const FigureSpec spec = createPetSpec("spectrum", {"pet"});
        const auto colors = ParameterValues::serialize(FigureStyleOptions{.colorIndices = {3}});
        QVERIFY(haveSameAxes(spec, createPetSpec("spectrum", {"pet"}, colors)));
        QVERIFY(!haveSameAxes(spec, createPetSpec("spectrum", {"pet"}, createLogAxisParameters())));
        QVERIFY(!haveSameAxes(spec, createPetSpec("spectrum", {"dog"})));
    }

    void diagramElementsMapToDistinctDerivationNodes() {
        const std::string text = "dogs chase cats";
        const PhraseComparison comparison = parseComparison(*getDefaultModel(), "cats chase dogs", text);
        const std::vector<Figure> figures = buildTestFigures({"diagram", {text}});
        std::set<const DerivationNode*> nodes;
        for (const Element& element : std::get<Drawing>(figures[0].panels[0].content).elements) {
            if (!element.isSelectable) {
                continue;
            }
            const DerivationSelector selector = toDerivationSelector(element.id, Backward);
            QVERIFY(toElementId(selector) == element.id);
            nodes.insert(&findDerivationNode(comparison, selector));
        }
        // Three words, two applications and the root.
        QCOMPARE(nodes.size(), 6U);
    }

    void exportCommandQuotesUserText() {
        const FigureSpec spec{"compare",
                              {"it's", "$(rm x)"},
                              createLogAxisParameters(),
                              {.inlineModel = InlineModel::getPetsExample()}};
        QCOMPARE(formatExportCommand(spec, ParameterValues::serialize(PageOptions{.title = "a b"}), "x.pdf"),
                 R"(loewner export compare 'it'\''s' '$(rm x)' -o x.pdf --example=pets --log --title='a b')");
    }

    void controlCharactersLeaveSvgValid() {
        const std::string svg = renderFile(buildTestFigures(createPetSpec("spectrum", {"pet"})),
                                           {.title = "one\001two", .description = "\x1b\uffff"}, "a.svg");
        VERIFY_HAS(extractSvgText(svg), "one two");
    }

    void joinsArabicLetters() {
        // The medial form of beh is much narrower than the isolated one.
        QVERIFY(measureTextWidth("ببببب", 1, false) < 0.7 * 5 * measureTextWidth("ب", 1, false));
    }

    void warnsOfCharactersWithoutFont() {
        const std::vector<Figure> figures{{.title = "dog ⊑ كلب", .legend = {{"\U00013000"}}}};
        QCOMPARE(formatMissingGlyphWarning(std::vector<Figure>{{.title = figures[0].title}}, {}), "");
        if (QFontMetricsF(Theme().getFont()).inFontUcs4(0x13000)) {
            QSKIP("A font for Egyptian hieroglyphs is installed.");
        }
        VERIFY_HAS(formatMissingGlyphWarning(figures, {}), "U+13000");
    }

    void exportCommandDistinguishesValuesFromOptions() {
        QCOMPARE(formatExportCommand({"spectrum", {"-ism"}},
                                     ParameterValues::serialize(PageOptions{.title = "true"}), "x.pdf"),
                 "loewner export spectrum -o x.pdf --title=true -- -ism");
    }
};

} // namespace loewner

QTEST_MAIN(loewner::TestExports)
#include "test_exports.moc"
