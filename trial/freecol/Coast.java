import java.net.InetAddress;
import java.util.Locale;
import java.util.Random;
import java.util.logging.LogManager;
import net.sf.freecol.FreeCol;
import net.sf.freecol.common.i18n.Messages;
import net.sf.freecol.common.io.FreeColDirectories;
import net.sf.freecol.common.io.FreeColRules;
import net.sf.freecol.common.model.*;
import net.sf.freecol.common.networking.*;
import net.sf.freecol.common.util.LogBuilder;
import net.sf.freecol.server.FreeColServer;
import net.sf.freecol.server.model.*;

/** A FreeCol server with one nation on a small, empty coast. It has no misplay in it, so the demonstrations use it too. */
public final class Coast {
    private static FreeColServer server;
    public static Specification rules;

    public final Random random;
    public final ServerGame game;
    public final ServerPlayer player;
    public final Tile port;

    public Coast(long seed) throws Exception {
        if (server == null) load();
        random = new Random(seed);
        game = new ServerGame(rules, random);
        server.setGame(game);
        server.getInGameController().setRandom(random);
        player = new ServerPlayer(game, false, rules.getNation("model.nation.dutch"));
        game.addPlayer(player);
        game.setCurrentPlayer(player);

        String[] columns = {"hills", "mixedForest", "plains", "ocean", "highSeas"};
        Map map = new Map(game, columns.length, 9);
        Region region = new Region(game);
        map.populateTiles((x, y) -> new Tile(game, rules.getTileType("model.tile." + columns[x]), x, y));
        map.forEachTile(tile -> tile.setRegion(region));
        game.changeMap(map);
        map.resetContiguity();
        map.resetHighSeasCount();
        player.exploreMap(true);
        player.setEntryTile(map.getTile(4, 4));
        player.setNewLandName("Coast");
        player.randomizeGame(random);
        port = map.getTile(2, 5);
    }

    private static void load() throws Exception {
        LogManager.getLogManager().reset();
        FreeColDirectories.setDataDirectory("../.env/freecol/usr/share/games/freecol");
        FreeColRules.loadRules();
        Messages.loadMessageBundle(Locale.US);
        rules = FreeCol.loadSpecification(FreeColRules.getFreeColRulesFile("freecol"), null, "model.difficulty.medium");
        // A server always listens. Orders are handed to it directly, so its port is closed at once.
        server = new FreeColServer(false, true, rules, InetAddress.getLoopbackAddress(), 0, "trial");
        server.shutdown();
    }

    public Unit add(String type, Location place) {
        return new ServerUnit(game, place, player, rules.getUnitType("model.unit." + type));
    }

    /** Returns whether the server took the order. */
    public boolean send(Message order) {
        ChangeSet changes = order.serverHandler(server, player);
        return changes != null && !(changes.build(player) instanceof ErrorMessage);
    }

    /** The steps of the server's `endTurn`, less the king. That method ends a game to which nobody is connected. */
    public void endTurn() {
        ChangeSet changes = new ChangeSet();
        player.csEndTurn(changes);
        game.csNextTurn(changes);
        game.csNewTurn(random, new LogBuilder(0), changes);
        player.csStartTurn(random, changes);
    }
}
