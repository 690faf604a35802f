import net.sf.freecol.common.model.*;
import net.sf.freecol.common.networking.*;

class ProductionGoesStale {
    /** What a master carpenter makes in the turn in which their lumber is loaded, or else their speciality is cleared. */
    static int hammers(boolean load) throws Exception {
        Coast coast = new Coast(1);
        GoodsType lumber = Coast.rules.getGoodsType("model.goods.lumber"), hammers = Coast.rules.getGoodsType("model.goods.hammers");
        Unit carpenter = coast.add("masterCarpenter", coast.port), wagon = coast.add("wagonTrain", coast.port);
        coast.send(new BuildColonyMessage("Port", carpenter));
        Colony colony = coast.port.getColony();
        colony.addGoods(lumber, 50);
        coast.send(new WorkMessage(carpenter, colony.getBuilding(Coast.rules.getBuildingType("model.building.carpenterHouse"))));
        coast.endTurn();

        coast.send(load ? new LoadGoodsMessage(colony, lumber, colony.getGoodsCount(lumber), wagon) : new ClearSpecialityMessage(carpenter));
        int before = colony.getGoodsCount(hammers);
        coast.endTurn();
        return colony.getGoodsCount(hammers) - before;
    }

    public static void main(String[] arguments) throws Exception {
        int noLumber = hammers(true), noExpert = hammers(false);
        assert noLumber == 0 && noExpert == 3 : noLumber + " hammers from no lumber, and " + noExpert + " from a free colonist";
    }
}
