import java.util.*;
import java.util.Map;
import misplay.Misplay;
import misplay.Misplay.*;
import net.sf.freecol.common.model.*;
import net.sf.freecol.common.networking.*;
import net.sf.freecol.common.util.LogBuilder;

/** FreeCol's economy: colonies, pioneers and trade with Europe. The rules are from its user guide. */
public final class MisplayAdapter {
    record Setup(int seed, int gold, int stock, List<String> units) {}

    record Order(String type, String who, String what) {}

    record Town(int capacity, Map<String, Integer> goods, List<String> queue) {}

    record Piece(String type, String role, String place, String state, int moves, Map<String, Integer> goods) {}

    record View(int turn, int gold, Map<String, Town> towns, Map<String, Piece> units, Set<String> land) {
        Map<String, Integer> goods() {
            Map<String, Integer> all = new TreeMap<>();
            towns.values().forEach(town -> town.goods.forEach((type, n) -> all.merge(type, n, Integer::sum)));
            units.values().forEach(unit -> unit.goods.forEach((type, n) -> all.merge(type, n, Integer::sum)));
            return all;
        }

        int carriedTools() {
            return units.values().stream().mapToInt(unit -> unit.goods.getOrDefault("tools", 0)).sum();
        }
    }

    static final Order END = new Order("end", "", "");
    static final List<String> UNITS = List.of(
            "freeColonist", "hardyPioneer", "expertFarmer", "masterCarpenter", "veteranSoldier", "caravel", "wagonTrain");
    static final List<String> GOODS = List.of("food", "lumber", "ore", "horses", "tools", "muskets");

    static Setup generate(long seed) {
        Random random = new Random(seed);
        List<String> units = random.ints(6, 0, UNITS.size()).mapToObj(UNITS::get).toList();
        return new Setup(random.nextInt(1000), random.nextInt(10000), random.nextInt(101), units);
    }

    static Coast start(Setup setup) throws Exception {
        if (setup.units == null || !UNITS.containsAll(setup.units) || setup.gold < 0 || setup.stock < 0) {
            throw new Unsupported("no such game");
        }
        Coast coast = new Coast(setup.seed);
        coast.player.setGold(setup.gold);
        coast.send(new BuildColonyMessage("Port", coast.add("freeColonist", coast.port)));
        for (String name : GOODS) coast.port.getColony().addGoods(goodsType(name), setup.stock);
        for (String type : setup.units) coast.add(type, coast.port);
        return coast;
    }

    static GoodsType goodsType(String name) {
        return Coast.rules.getGoodsType("model.goods." + name);
    }

    /** The orders that a player may give, each with the message that a client sends for it. */
    static final class Offers extends LinkedHashMap<Order, Message> {
        Offers(Coast coast) {
            coast.player.getUnits().sorted().forEach(unit -> {
                if (unit.hasTile() && !unit.isInColony() && unit.getMovesLeft() > 0) onMap(unit);
                if (unit.isPerson() && unit.getColony() != null) inColony(unit, unit.getColony());
                if (unit.canCarryGoods()) carrier(unit, unit.getOwner());
            });
            for (Colony colony : coast.player.getColonyList()) {
                for (BuildingType type : Coast.rules.getBuildingTypeList()) {
                    if (!colony.canBuild(type)) continue;
                    offer("queue", colony, type.getSuffix(), new SetBuildQueueMessage(colony, List.of(type)));
                }
                if (colony.getCurrentlyBuilding() != null && colony.canPayToFinishBuilding()) {
                    offer("pay", colony, "", new PayForBuildingMessage(colony));
                }
            }
            put(END, null);
        }

        void offer(String type, FreeColObject who, String what, Message message) {
            put(new Order(type, who.getId(), what), message);
        }

        void onMap(Unit unit) {
            for (Direction to : Direction.values()) {
                if (unit.getMoveType(to).isProgress()) offer("move", unit, to.name(), new MoveMessage(unit, to));
            }
            if (unit.canBuildColony() && unit.getOwner().canClaimToFoundSettlement(unit.getTile())) {
                offer("found", unit, "", new BuildColonyMessage("", unit));
            }
            for (TileImprovementType type : Coast.rules.getTileImprovementTypeList()) {
                if (type.isNatural() || !unit.checkSetState(Unit.UnitState.IMPROVING)) continue;
                if (!type.isWorkerAllowed(unit) || !unit.getTile().isImprovementTypeAllowed(type)) continue;
                offer("improve", unit, type.getSuffix(), new ChangeWorkImprovementTypeMessage(unit, type));
            }
            if (unit.isNaval() && unit.getTile().isDirectlyHighSeasConnected()) {
                offer("sail", unit, "", new MoveToMessage(unit, unit.getOwner().getEurope()));
            }
        }

        void inColony(Unit unit, Colony colony) {
            for (WorkLocation place : colony.getCurrentWorkLocationsList()) {
                if (place.canAdd(unit)) offer("work", unit, name(place), new WorkMessage(unit, place));
            }
            if (unit.isInColony()) {
                if (colony.getUnitCount() > 1 && colony.canReducePopulation()) {
                    offer("leave", unit, "", new PutOutsideColonyMessage(unit));
                }
                for (GoodsType type : Coast.rules.getFarmedGoodsTypeList()) {
                    if (unit.getWorkTile() == null || !unit.getWorkLocation().canProduce(type, unit.getType())) continue;
                    offer("grow", unit, type.getSuffix(), new ChangeWorkTypeMessage(unit, type));
                }
            } else {
                for (Role role : unit.getAvailableRolesList(null)) {
                    int count = role.getMaximumCount();
                    if (role == unit.getRole() || !colony.canProvideGoods(unit.getGoodsDifference(role, count))) continue;
                    offer("equip", unit, role.getSuffix(), new EquipForRoleMessage(unit, role, count));
                }
            }
            if (unit.getUnitChange(UnitChangeType.CLEAR_SKILL) != null && unit.getStudent() == null) {
                offer("forget", unit, "", new ClearSpecialityMessage(unit));
            }
        }

        void carrier(Unit unit, Player player) {
            boolean europe = unit.isInEurope();
            if (europe) offer("sail", unit, "", new MoveToMessage(unit, unit.getGame().getMap()));
            if (!europe && unit.getColony() == null) return;
            Location store = europe ? player.getEurope() : unit.getColony();
            for (String name : GOODS) {
                GoodsType type = goodsType(name);
                int held = Math.min(100, unit.getGoodsCount(type));
                if (held > 0) offer(europe ? "sell" : "unload", unit, name, new UnloadGoodsMessage(type, held, unit));
                int there = europe ? player.getGold() / player.getMarket().getBidPrice(type, 1) : unit.getColony().getGoodsCount(type);
                int n = Math.min(Math.min(100, there), unit.getLoadableAmount(type));
                if (n > 0) offer(europe ? "buy" : "load", unit, name, new LoadGoodsMessage(store, type, n, unit));
            }
        }
    }

    static void play(Coast coast, Order order) {
        Message message = new Offers(coast).get(order);
        if (order.equals(END)) coast.endTurn();
        else if (message == null) throw new Refused("not offered");
        else if (!coast.send(message)) throw new Refused("the server refuses it");
    }

    static String name(Location place) {
        if (place instanceof Building building) return building.getType().getSuffix();
        if (place instanceof ColonyTile field) return "field " + name(field.getWorkTile());
        return place instanceof Tile tile ? tile.getX() + "," + tile.getY() : place.getId();
    }

    static Map<String, Integer> counts(List<? extends AbstractGoods> goods) {
        Map<String, Integer> counts = new TreeMap<>();
        for (AbstractGoods some : goods) counts.merge(some.getType().getSuffix(), some.getAmount(), Integer::sum);
        counts.values().removeIf(n -> n == 0);
        return counts;
    }

    static View view(Coast coast) {
        View view = new View(coast.game.getTurn().getNumber(), coast.player.getGold(), new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        for (Colony colony : coast.player.getColonyList()) {
            List<String> queue = colony.getBuildQueue().stream().map(BuildableType::getSuffix).toList();
            view.towns.put(colony.getId(), new Town(colony.getWarehouseCapacity(), counts(colony.getCompactGoodsList()), queue));
        }
        for (Unit unit : coast.player.getUnitSet()) {
            var goods = unit.canCarryGoods() ? unit.getCompactGoodsList() : unit.getRole().getRequiredGoodsList(unit.getRoleCount());
            view.units.put(unit.getId(), new Piece(unit.getType().getSuffix(), unit.getRoleSuffix(), name(unit.getLocation()),
                    unit.getState().name(), unit.getMovesLeft(), counts(goods)));
        }
        coast.game.getMap().forEachTile(Tile::isLand, tile -> {
            view.land.add(name(tile) + " " + tile.getType().getSuffix());
            for (TileImprovement made : tile.getCompleteTileImprovements()) {
                if (made.getType().getSuffix().matches("road|plow")) view.land.add(name(tile) + " " + made.getType().getSuffix());
            }
        });
        return view;
    }

    static List<Broken> broken(Coast coast) {
        List<Broken> broken = new ArrayList<>();
        LogBuilder log = new LogBuilder(64);
        if (!coast.game.checkIntegrity(false, log).safe()) broken.add(new Broken("FreeCol's integrity check passes", log.toString()));
        for (Unit unit : coast.player.getUnitSet()) {
            if (unit.isCarrier() && unit.getSpaceLeft() < 0) broken.add(new Broken("cargo fits its holds", unit.getId()));
        }
        for (Colony colony : coast.player.getColonyList()) {
            ProductionCache fresh = new ProductionCache(colony);
            for (GoodsType type : Coast.rules.getGoodsTypeList()) {
                int kept = colony.getNetProductionOf(type), due = fresh.getNetProductionOf(type);
                if (kept != due) broken.add(new Broken("production is up to date", type.getSuffix() + " is " + kept + ", not " + due));
            }
        }
        return broken;
    }

    public static void main(String[] arguments) {
        Misplay.serve(new Adapter<Coast, Setup, Order>("freecol", Setup.class, Order.class)
                .generate(MisplayAdapter::generate)
                .start(MisplayAdapter::start)
                .plays(coast -> List.copyOf(new Offers(coast).keySet()))
                .play(MisplayAdapter::play)
                .view(MisplayAdapter::view)
                .broken(MisplayAdapter::broken)
                .over(coast -> false)
                .rule("only trade and time make or use goods", View.class, (before, order, after) -> {
                    Misplay.assume(!order.type.matches("buy|sell|pay|end"));
                    return before.goods().equals(after.goods()) && before.gold == after.gold;
                })
                .rule("a warehouse loses its excess at the end of the turn", View.class, (before, order, after) -> {
                    Misplay.assume(order.equals(END));
                    return after.towns.values().stream().allMatch(town -> town.goods.entrySet().stream().allMatch(goods ->
                            goods.getValue() <= town.capacity || goods.getKey().matches("food|hammers|bells|crosses")));
                })
                .rule("clearing, plowing and a road each cost 20 tools", View.class, (before, order, after) -> {
                    Misplay.assume(order.equals(END));
                    long made = after.land.stream().filter(feature -> !before.land.contains(feature)).count();
                    return before.carriedTools() - after.carriedTools() == 20 * made;
                }));
    }
}
