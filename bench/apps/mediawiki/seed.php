<?php
// seed.php SITE: writes the railway's pages, as edits by several people.
use MediaWiki\MediaWikiServices;

require $argv[1] . '/maintenance/Maintenance.php';

class Seed extends Maintenance
{
    private const ARTICLE = <<<'END'
        {| class="wikitable" style="float:right"
        ! Opened
        | 1894
        |-
        ! Gauge
        | 760 mm
        |-
        ! Length
        | 14.2 km
        |}
        The '''Valley line''' climbs from [[Aldermoor]] to the [[Slate quarry]].
        == History ==
        It carried slate until 1951. Volunteers reopened it with the engine [[Bramble]].
        END;
    private const STATIONS = <<<'END'

        == Stations ==
        {| class="wikitable sortable"
        ! Station !! Altitude !! Platforms
        |-
        | [[Aldermoor]] || 112 m || 3
        |-
        | [[Birch Halt]] || 240 m || 1
        |-
        | [[Crag End]] || 415 m || 2
        |}
        END;
    private const TIMETABLE = "\n== Timetable ==\nTrains run from April to October.\n[[Category:Lines]]";

    public function execute()
    {
        $edits = [
            ['Valley line', 'Ansel', 'Start the article', self::ARTICLE],
            ['Valley line', 'Berit', 'List the stations', self::ARTICLE . self::STATIONS],
            ['Valley line', 'Cosimo', 'Add the timetable', self::ARTICLE . self::STATIONS . self::TIMETABLE],
            ['Valley line', 'Dagny', 'Correct the season', self::ARTICLE . self::STATIONS . str_replace('April', 'May', self::TIMETABLE)],
            ['Aldermoor', 'Berit', 'New station page', 'Aldermoor is the lowest station of the [[Valley line]]. It has a tea room.'],
            ['Birch Halt', 'Cosimo', 'A short start', 'Birch Halt is a request stop, and the only station without a clock.'],
            ['Crag End', 'Dagny', 'Describe the summit', 'Crag End is the highest station, where engines take water.'],
            ['Bramble', 'Berit', 'Our oldest engine', 'Bramble is a tank engine of 1902, kept in the shed behind the station.'],
        ];
        $services = MediaWikiServices::getInstance();
        foreach ($edits as $index => [$name, $author, $summary, $text]) {
            MWTimestamp::setFakeTime(time() - 60 * (count($edits) - $index));
            $user = User::createNew($author) ?? User::newFromName($author);
            $page = $services->getWikiPageFactory()->newFromTitle(Title::newFromText($name));
            $page->doUserEditContent(new WikitextContent($text), $user, $summary);
            DeferredUpdates::doUpdates();
            MWTimestamp::setFakeTime(false);
        }
    }
}

$maintClass = Seed::class;
require RUN_MAINTENANCE_IF_MAIN;
