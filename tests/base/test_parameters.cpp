#include "core/base/error.h"
#include "core/base/parameter_values.h"
#include "core/base/random.h"
#include "tests/support/test_support.h"

#include <QTest>

namespace loewner {
namespace {

struct Kernel {
    std::string name;

    static const Registry<Kernel>& getRegistry() {
        static const Registry<Kernel> registry("kernel", {{"linear"}, {"cubic"}});
        return registry;
    }
    std::string formatHelp() const { return "The " + name + " kernel"; }
};

enum class Side { Left, Right };

std::vector<ParameterChoice> getEnumChoices(Side) {
    return {{"left"}, {"right"}};
}

struct InnerOptions {
    std::shared_ptr<const Kernel> kernel = Kernel::getRegistry().get("linear");

    static const ParameterSchema<InnerOptions>& getSchema() {
        static const ParameterSchema<InnerOptions> schema{
            {&InnerOptions::kernel, {.name = "kernel", .valueName = "NAME"}}};
        return schema;
    }
    bool operator==(const InnerOptions&) const = default;
};

struct SampleOptions {
    bool isEnabled = false;
    int count = 20;
    std::optional<double> ratio;
    Side side = Side::Left;
    std::vector<std::string> paths;
    std::optional<std::array<double, 2>> range;
    InnerOptions inner;

    static const ParameterSchema<SampleOptions>& getSchema() {
        static const ParameterSchema<SampleOptions> schema{
            {&SampleOptions::isEnabled, {.name = "enabled"}},
            {&SampleOptions::count, {.name = "count", .valueName = "N", .minimum = 1, .maximum = 1000}},
            {&SampleOptions::ratio, {.name = "ratio", .valueName = "X"}},
            {&SampleOptions::side, {.name = "side", .valueName = "SIDE"}},
            {&SampleOptions::paths, {.name = "paths", .valueName = "FILE", .separator = '\n'}},
            {&SampleOptions::range, {.name = "range", .valueName = "LOW,HIGH"}},
            {&SampleOptions::inner}};
        return schema;
    }
    bool operator==(const SampleOptions&) const = default;
};

} // namespace

class TestParameters : public QObject {
    Q_OBJECT

private slots:
    void parseInvertsSerialize() {
        Random random(1);
        for (int trial = 0; trial < 200; ++trial) {
            SampleOptions expected{.isEnabled = random.drawIndex(2) == 0,
                                   .count = 1 + static_cast<int>(random.drawIndex(1000)),
                                   .side = static_cast<Side>(random.drawIndex(2)),
                                   .paths = std::vector<std::string>(random.drawIndex(3), "a, b.txt"),
                                   .inner = {random.drawElement(Kernel::getRegistry().getEntries())}};
            if (trial % 2 == 0) {
                expected.ratio = random.drawNormal() * 1e-7;
                expected.range = {random.drawNormal(), random.drawNormal() * 1e20};
            }
            QVERIFY(ParameterValues::serialize(expected).parse<SampleOptions>() == expected);
        }
    }

    void serializeOmitsDefaults() {
        QVERIFY(ParameterValues::serialize(SampleOptions()).getEntries().empty());
        QCOMPARE(getDescriptor(&SampleOptions::count).defaultText, "20");
        QCOMPARE(getDescriptor(&InnerOptions::kernel).choices.at(1).help, "The cubic kernel");
    }

    void mergeAndSelectKeepTypedValues() {
        const ParameterValues base =
            ParameterValues().set(&SampleOptions::count, 5).set(&SampleOptions::side, Side::Right);
        const ParameterValues merged = base.merge(ParameterValues().set(&SampleOptions::count, 20));
        QCOMPARE(merged.get(&SampleOptions::count), 20);
        QCOMPARE(merged.get(&SampleOptions::side), Side::Right);
        QCOMPARE(merged.select({&getDescriptor(&SampleOptions::count)}).get(&SampleOptions::side),
                 Side::Left);
    }

    void invalidTextNamesTheOption_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expectedMessage");
        QTest::newRow("below minimum") << "count" << "0" << "--count: expected an integer from 1 to 1000";
        QTest::newRow("fraction") << "count" << "2.5" << "found “2.5”";
        QTest::newRow("nan") << "ratio" << "nan" << "--ratio: expected a number, found “nan”";
        QTest::newRow("infinity") << "ratio" << "inf" << "--ratio: expected a number";
        QTest::newRow("flag") << "enabled" << "yes" << "--enabled: expected true or false";
        QTest::newRow("enumerator") << "side" << "up" << "Unknown --side value “up”. Expected left or right.";
        QTest::newRow("entry") << "kernel" << "rbf" << "Unknown kernel “rbf”. Expected linear or cubic.";
        QTest::newRow("array size") << "range" << "1,2,3" << "--range: expected LOW,HIGH";
    }

    void invalidTextNamesTheOption() {
        QFETCH(const QString, name);
        QFETCH(const QString, text);
        QFETCH(const QString, expectedMessage);
        ParameterValues values;
        values.setText(name.toStdString(), text.toStdString());
        VERIFY_HAS(captureErrorMessage([&] { values.parse<SampleOptions>(); }),
                   expectedMessage.toStdString());
    }

    void registryCopyExtendsIndependently() {
        Registry<Kernel> extended = Kernel::getRegistry();
        extended.add({"rbf"});
        QCOMPARE(extended.getNames(), (std::vector<std::string>{"linear", "cubic", "rbf"}));
        QCOMPARE(extended.get("cubic"), Kernel::getRegistry().get("cubic"));
        QVERIFY(!Kernel::getRegistry().find("rbf"));
        QVERIFY_THROWS_EXCEPTION(Error, extended.add({"linear"}));
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestParameters)
#include "test_parameters.moc"
